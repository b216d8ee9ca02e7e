(* The part of the library that is simplest in CPN ML. The rest is in *_primitives.cpp. *)

type 'a ms = 'a list
type 'a tms = 'a timed list
datatype order = LESS | EQUAL | GREATER

exception Match and Bind and Div and Overflow and Domain and Empty and Subscript
      and Size and Chr and Option and Subtract and Io and Fail of string

fun f o g = fn x => f (g x)
fun x before () = x
fun ignore _ = ()

fun compare (a, b) = if a < b then LESS else if a > b then GREATER else EQUAL

structure Int = struct
  type int = int
  val compare = fn (pair : int * int) => compare pair
  fun toString (n : int) = Colour.toString n
  fun min (a : int, b) = if a < b then a else b
  fun max (a : int, b) = if a < b then b else a
  fun sign n = if n < 0 then ~1 else if n > 0 then 1 else 0
  fun toInt (n : int) = n
  val fromInt = toInt and toLarge = toInt and fromLarge = toInt
end

structure IntInf = struct
  open Int
  fun pow (_, 0) = 1
    | pow (base, n) = if n < 0 then raise Domain else base * pow (base, n - 1)
end

structure Real = struct
  type real = real
  val compare = fn (pair : real * real) => compare pair
  fun min (a : real, b) = if a < b then a else b
  fun max (a : real, b) = if a < b then b else a
  fun realFloor x = real (floor x)
  fun realCeil x = real (ceil x)
  fun realRound x = real (round x)
end

structure Math = struct
  val pi = 3.141592653589793
  val e = 2.718281828459045
end

structure Bool = struct
  fun toString (b : bool) = Colour.toString b
  fun fromString "true" = SOME true
    | fromString "false" = SOME false
    | fromString _ = NONE
end

structure Option = struct
  fun valOf (SOME x) = x
    | valOf NONE = raise Option
  fun getOpt (SOME x, _) = x
    | getOpt (NONE, default) = default
  fun isSome (SOME _) = true
    | isSome NONE = false
  fun map f (SOME x) = SOME (f x)
    | map _ NONE = NONE
end

val valOf = Option.valOf and getOpt = Option.getOpt and isSome = Option.isSome

structure List = struct
  fun foldl f start list =
    let fun loop (total, []) = total
          | loop (total, x :: rest) = loop (f (x, total), rest)
    in loop (start, list) end
  fun foldr f start list = foldl f start (rev list)
  fun map f =
    let fun loop [] = []
          | loop (x :: rest) = f x :: loop rest
    in loop end
  fun app f = foldl (fn (x, ()) => f x) ()
  fun filter keep =
    let fun loop [] = []
          | loop (x :: rest) = if keep x then x :: loop rest else loop rest
    in loop end
  fun exists holds =
    let fun loop [] = false
          | loop (x :: rest) = holds x orelse loop rest
    in loop end
  fun all holds =
    let fun loop [] = true
          | loop (x :: rest) = holds x andalso loop rest
    in loop end
  fun find _ [] = NONE
    | find holds (x :: rest) = if holds x then SOME x else find holds rest
  fun mapPartial f = foldr (fn (x, rest) => case f x of SOME y => y :: rest | NONE => rest) []
  fun partition holds list = (filter holds list, filter (not o holds) list)
  fun concat lists = foldr (op ^^) [] lists
  fun revAppend (front, back) = foldl (op ::) back front
  fun last [] = raise Empty
    | last [x] = x
    | last (_ :: rest) = last rest
  fun tabulate (count, f) =
    let fun from i = if i = count then [] else f i :: from (i + 1)
    in if count < 0 then raise Size else from 0 end
end

val map = List.map and app = List.app and foldl = List.foldl and foldr = List.foldr
val filter = List.filter

structure ListPair = struct
  fun zip (x :: xs, y :: ys) = (x, y) :: zip (xs, ys)
    | zip _ = []
  fun unzip pairs = (map (fn (x, _) => x) pairs, map (fn (_, y) => y) pairs)
  fun map f lists = List.map f (zip lists)
  fun all holds lists = List.all holds (zip lists)
  fun exists holds lists = List.exists holds (zip lists)
end

(* A stable merge sort. *)
fun sort less list =
  let fun merge (x :: xs, y :: ys) =
            if less (y, x) then y :: merge (x :: xs, ys) else x :: merge (xs, y :: ys)
        | merge (xs, ys) = xs ^^ ys
      val half = length list div 2
  in if half = 0 then list
     else merge (sort less (List.take (list, half)), sort less (List.drop (list, half)))
  end

structure ListMergeSort = struct
  val sort = fn greater => sort (fn (a, b) => greater (b, a))
end

structure Char = struct
  fun isDigit c = #"0" <= c andalso c <= #"9"
  fun isLower c = #"a" <= c andalso c <= #"z"
  fun isUpper c = #"A" <= c andalso c <= #"Z"
  fun isAlpha c = isLower c orelse isUpper c
  fun isAlphaNum c = isAlpha c orelse isDigit c
  fun isSpace c = c = #" " orelse (#"\t" <= c andalso c <= #"\r")
  fun toLower c = if isUpper c then chr (ord c + 32) else c
  fun toUpper c = if isLower c then chr (ord c - 32) else c
  fun contains text c = List.exists (fn other => other = c) (explode text)
  fun toString c = implode [c]
  val compare = fn (pair : char * char) => compare pair
end

structure String = struct
  val compare = fn (pair : string * string) => compare pair
  fun str c = implode [c]
  fun concat texts = implode (List.concat (map explode texts))
  fun concatWith _ [] = ""
    | concatWith separator (first :: rest) = concat (first :: map (fn s => separator ^ s) rest)
  fun sub (text, index) = hd (explode (substring (text, index, 1)))
  fun extract (text, start, SOME count) = substring (text, start, count)
    | extract (text, start, NONE) = substring (text, start, String.size text - start)
  fun translate f text = concat (map f (explode text))
  fun map f text = implode (List.map f (explode text))
  local
    fun occursAt (part, text) start =
      start >= 0 andalso start + String.size part <= String.size text
      andalso substring (text, start, String.size part) = part
  in
    fun isPrefix part text = occursAt (part, text) 0
    fun isSuffix part text = occursAt (part, text) (String.size text - String.size part)
    fun isSubstring part text =
      List.exists (occursAt (part, text)) (List.tabulate (String.size text + 1, fn i => i))
  end
  fun fields isSeparator text =
    let fun split (c, (field, later)) =
          if isSeparator c then ([], implode field :: later) else (c :: field, later)
        val (first, rest) = foldr split ([], []) (explode text)
    in implode first :: rest end
  fun tokens isSeparator text = filter (fn field => field <> "") (fields isSeparator text)
end

val str = String.str and concat = String.concat

(* Multisets *)

val empty = []
fun a <<= b = b >>= a
fun a == b = length a = length b andalso (a >>= b)
fun a <><> b = not (a == b)
val op != = op <><>
fun a << b = length a < length b andalso (b >>= a)
fun a >> b = b << a
fun count ** multiset = List.concat (count`multiset)
fun cf (colour, multiset) = length (filter (fn x => x = colour) multiset)
fun ms_to_list (multiset : 'a ms) = multiset
val list_to_ms = ms_to_list
fun ms_to_col [colour] = colour
  | ms_to_col _ = raise Size
val ext_col = map
fun ext_ms f multiset = List.concat (map f multiset)
val sort_ms = sort

(* The list functions of CPN Tools *)

fun mem list x = List.exists (fn y => y = x) list
fun ins list x = list ^^ [x]
fun ins_new list x = if mem list x then list else ins list x
fun rm _ [] = []
  | rm x (y :: rest) = if x = y then rest else y :: rm x rest
fun rmall x = filter (fn y => y <> x)
fun remdupl list = foldl (fn (x, kept) => ins_new kept x) [] list
fun contains list wanted = List.all (mem list) wanted
fun contains_all list wanted = list >>= wanted
fun union first second = first ^^ second
fun intersect first second = filter (mem second) first
fun listsub first second = first -- second

fun RealToIntInf decimals x = round (x * Math.pow (10.0, real decimals))
fun IntInfToReal decimals n = real n / Math.pow (10.0, real decimals)

(* Priorities: among the enabled transitions, those with the lowest number may occur. *)

val P_HIGH = 100 and P_NORMAL = 1000 and P_LOW = 10000

(* Time *)

structure ModelTime = struct
  type time = time
  fun fromInt (n : int) = Time.fromNumber n
  fun toString (t : time) = Colour.toString t
  fun add (a : time, b) = a + b
  fun sub (a : time, b) = a - b
  fun lt (a : time, b) = a < b
  fun leq (a : time, b) = a <= b
end

(* References and random draws. Each is declared by itself, because all the names of one
   declaration count as having the effects of any. *)

fun inc cell = cell := !cell + 1
fun dec cell = cell := !cell - 1

fun bernoulli p = if uniform (0.0, 1.0) < p then 1 else 0
fun erlang (n, rate) = gamma (1.0 / rate, real n)
fun chisq n = gamma (2.0, real n / 2.0)
fun student n = normal (0.0, 1.0) / Math.sqrt (chisq n / real n)
fun rayleigh scale = scale * Math.sqrt (2.0 * exponential 1.0)
fun weibull (scale, shape) = scale * Math.pow (exponential 1.0, 1.0 / shape)
fun beta (a, b) = let val x = gamma (1.0, a) in x / (x + gamma (1.0, b)) end
fun random multiset = List.nth (multiset, discrete (0, length multiset - 1))

structure Random = struct
  datatype rand = Generator
  fun rand (_ : int * int) = Generator
  fun randRange range Generator = discrete range
  fun randReal Generator = uniform (0.0, 1.0)
end

(* A guard may be any list of conditions. *)
structure Guard = struct
  fun holds conditions = List.all (fn condition => condition) conditions
end
