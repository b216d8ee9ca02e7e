#include "support/support.hpp"

#include "statespace/runtime/process_memory.hpp"

#include <sstream>

namespace tinct::test {
namespace {

class ControlGroups : public testing::Test {
protected:
    void write(const std::string& group, const std::string& file, const std::string& limit) {
        std::filesystem::create_directories(root_.path(group));
        root_.write(group + "/" + file, limit + "\n");
    }

    std::uint64_t limit_for(const std::string& listing) const {
        std::istringstream groups(listing);
        return control_group_memory(groups, root_.path(""));
    }

private:
    Folder root_;
};

TEST_F(ControlGroups, APathMayHoldColons) {
    const std::string group = "system.slice/pod1.slice:cri-containerd:abc";
    write(group, "memory.max", "1000");
    write("memory/" + group, "memory.limit_in_bytes", "2000");
    EXPECT_EQ(limit_for("0::/" + group + "\n"), 1000);
    EXPECT_EQ(limit_for("5:cpu:/other\n4:memory:/" + group + "\n"), 2000);
}

TEST_F(ControlGroups, OnlyTheMemoryControllerCounts) {
    write("memory/a:memory:b", "memory.limit_in_bytes", "3000");
    EXPECT_EQ(limit_for("4:cpu,memory:/a:memory:b\n"), 3000);
    EXPECT_EQ(limit_for("4:cpu:/a:memory:b\n"), UINT64_MAX);
}

TEST_F(ControlGroups, AGroupAboveCanSetTheLimit) {
    write("outer", "memory.max", "500");
    write("outer/inner", "memory.max", "max");
    EXPECT_EQ(limit_for("0::/outer/inner\n"), 500);
}

} // namespace
} // namespace tinct::test
