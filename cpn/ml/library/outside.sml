(* What CPN Tools offers for files and sockets. A net is data from a stranger, so none of it works:
   these give only the types. A net that uses them can be checked and converted, and not explored. *)

structure TextIO = struct
  datatype instream = NoInput
  datatype outstream = NoOutput
  val stdIn = NoInput and stdOut = NoOutput and stdErr = NoOutput
  val openIn : string -> instream = Outside.refuse
  val closeIn : instream -> unit = Outside.refuse
  val inputLine : instream -> string option = Outside.refuse
  val inputAll : instream -> string = Outside.refuse
  val endOfStream : instream -> bool = Outside.refuse
  val openOut : string -> outstream = Outside.refuse
  val openAppend = openOut
  val closeOut : outstream -> unit = Outside.refuse
  val flushOut = closeOut
  val output : outstream * string -> unit = Outside.refuse
  val print : string -> unit = Outside.refuse
end

val print = TextIO.print

structure Output = struct
  val getSimOutputDir : unit -> string = Outside.refuse
  val getModelDir = getSimOutputDir
  val initSimOutputDir : unit -> unit = Outside.refuse
end

structure OS = struct
  structure Path = struct
    fun concat (folder, name) = folder ^ "/" ^ name
  end
end

(* Comms/CPN *)

structure ConnManagementLayer = struct
  val openConnection : string * string * int -> unit = Outside.refuse
  val acceptConnection : string * int -> unit = Outside.refuse
  val closeConnection : string -> unit = Outside.refuse
  val canreceive : string -> bool = Outside.refuse
  val send : string * 'a * ('a -> char list) -> unit = Outside.refuse
  val receive : string * (char list -> 'a) -> 'a = Outside.refuse
end

open ConnManagementLayer

val stringEncode = explode and stringDecode = implode
val integerEncode = explode o Int.toString
val integerDecode = valOf o Int.fromString o implode

(* The wall clock *)

structure Time = struct
  val now : unit -> Time.time = Outside.refuse
end

structure SMLTime = struct
  val now = Time.now
end

(* Extensions that draw what a simulation does. Drawing cannot change the net, so these do nothing.
   Those that make a shape return a name for it, which is always the same. *)

local
  fun draw _ = ()
  fun shape _ = ""
in
  structure MSC = struct
    val createMSC = shape and startEvent = shape
    val addProcess = draw and addEvent = draw and addInternalEvent = draw and addLine = draw
    val endEvent = draw and dropEvent = draw
  end

  structure Visualize = struct
    val CreateCanvas = shape and QuickShap = shape and DrawShap = shape and Lable = shape
    val ChangeLableText = shape
    val MoveObject = draw and ResizeShape = draw and UpdateBorder = draw and ChangeColor = draw
    val ChangeLabelColor = draw and RemoveObject = draw
  end
end
