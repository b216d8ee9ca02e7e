"""Builds the wheel for pip, as a backend in the sense of PEP 517.

It compiles in the checkout's build/, so whatever is built there already is not built again. The
variable CMAKE_ARGS holds further arguments for CMake.
"""

import base64
import hashlib
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1] / "tinct"
ROOT = PACKAGE.parents[2]
BUILD = ROOT / "build"

METADATA = """\
Metadata-Version: 2.1
Name: tinct
Version: {version}
Summary: A Coloured Petri net engine and test generator
Requires-Python: >=3.10
Classifier: Framework :: Pytest
Classifier: Typing :: Typed
"""

WHEEL = """\
Wheel-Version: 1.0
Generator: tinct_backend
Root-Is-Purelib: false
Tag: {tag}
"""

# With the module's own name, `pytest -p tinct.pytest_plugin` does not load it a second time.
ENTRY_POINTS = """\
[pytest11]
tinct.pytest_plugin = tinct.pytest_plugin
"""


class UnsupportedOperation(Exception):
    """Tells a frontend that wants a wheel to build it straight from the sources."""


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("the package needs the whole repository; build a wheel from that")


def prepare_metadata_for_build_wheel(metadata_directory: str,
                                     config_settings: object = None) -> str:
    for name, content in metadata_files().items():
        file = Path(metadata_directory, name)
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(content)
    return metadata_folder()


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: str | None = None) -> str:
    files = package_files() | metadata_files()
    record = f"{metadata_folder()}/RECORD"
    files[record] = ("".join(map(record_line, files.items())) + f"{record},,\n").encode()
    wheel_name = f"tinct-{version()}-{tag()}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel_name), "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel_name


def version() -> str:
    versions = re.findall(r"project\(Tinct VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
    return str(versions[0])


def tag() -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    platform = re.sub(r"[-.]", "_", sysconfig.get_platform())
    return f"{python}-{python}{sys.abiflags}-{platform}"


def metadata_folder() -> str:
    return f"tinct-{version()}.dist-info"


def metadata_files() -> dict[str, bytes]:
    texts = {"METADATA": METADATA.format(version=version()), "WHEEL": WHEEL.format(tag=tag()),
             "entry_points.txt": ENTRY_POINTS}
    return {f"{metadata_folder()}/{name}": text.encode() for name, text in texts.items()}


def package_files() -> dict[str, bytes]:
    sources = sorted([*PACKAGE.glob("*.py"), *PACKAGE.glob("*.pyi"), PACKAGE / "py.typed"])
    files = {f"tinct/{source.name}": source.read_bytes() for source in sources}
    files[f"tinct/_native{sysconfig.get_config_var('EXT_SUFFIX')}"] = compile_module().read_bytes()
    return files


def compile_module() -> Path:
    arguments = [f"-DTINCT_WHEEL_HEADERS={sysconfig.get_config_var('INCLUDEPY')}"]
    if not (BUILD / "CMakeCache.txt").exists():
        arguments += ["-G", "Ninja", "-DTINCT_TESTS=OFF"]
    arguments += shlex.split(os.environ.get("CMAKE_ARGS", ""))
    subprocess.run(["cmake", "-S", ROOT, "-B", BUILD, *arguments], check=True)
    cores = str(len(os.sched_getaffinity(0)))
    subprocess.run(["cmake", "--build", BUILD, "--parallel", cores, "--target", "tinct_wheel"],
                   check=True)
    return BUILD / "wheel" / "_native.so"


def record_line(file: tuple[str, bytes]) -> str:
    name, content = file
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"
