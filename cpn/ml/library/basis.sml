(* The part of the Standard ML Basis that is simplest in CPN ML. The rest is in *_primitives.cpp. *)

datatype order = LESS | EQUAL | GREATER

exception Match and Bind and Div and Overflow and Domain and Empty and Subscript
      and Size and Chr and Option and Subtract and Io and Fail of string

fun f o g = fn x => f (g x)
fun x before () = x
fun ignore _ = ()

fun compare (a, b) = if a < b then LESS else if a > b then GREATER else EQUAL

structure Option = struct
  fun valOf (SOME x) = x
    | valOf NONE = raise Option
  fun getOpt (SOME x, _) = x
    | getOpt (NONE, default) = default
  fun isSome (SOME _) = true
    | isSome NONE = false
  fun mapPartial f (SOME x) = f x
    | mapPartial _ NONE = NONE
  fun map f = mapPartial (fn x => SOME (f x))
  fun app f option = getOpt (map f option, ())
  fun join option = getOpt (option, NONE)
  fun filter keep x = if keep x then SOME x else NONE
  fun compose (f, g) x = map f (g x)
  fun composePartial (f, g) x = mapPartial f (g x)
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
  fun mapPartial f list = map valOf (filter isSome (map f list))
  fun partition holds list =
    let fun assign (x, (yes, no)) = if holds x then (x :: yes, no) else (yes, x :: no)
        val (yes, no) = foldl assign ([], []) list
    in (rev yes, rev no) end
  fun concat lists = foldr (op ^^) [] lists
  fun revAppend (front, back) = foldl (op ::) back front
  fun last [] = raise Empty
    | last [x] = x
    | last (_ :: rest) = last rest
  fun getItem [] = NONE
    | getItem (x :: rest) = SOME (x, rest)
  fun tabulate (count, f) =
    let fun from i = if i = count then [] else f i :: from (i + 1)
    in if count < 0 then raise Size else from 0 end
  fun collate order (x :: xs, y :: ys) =
        (case order (x, y) of EQUAL => collate order (xs, ys) | decided => decided)
    | collate _ (xs, ys) = compare (length xs, length ys)
end

val map = List.map and app = List.app and foldl = List.foldl and foldr = List.foldr

structure ListPair = struct
  exception UnequalLengths
  fun zip (x :: xs, y :: ys) = (x, y) :: zip (xs, ys)
    | zip _ = []
  fun zipEq (xs, ys) = if length xs = length ys then zip (xs, ys) else raise UnequalLengths
  fun unzip pairs = (map (fn (x, _) => x) pairs, map (fn (_, y) => y) pairs)
  fun map f lists = List.map f (zip lists)
  fun mapEq f lists = List.map f (zipEq lists)
  fun app f lists = List.app f (zip lists)
  fun foldl f start lists = List.foldl (fn ((x, y), total) => f (x, y, total)) start (zip lists)
  fun foldr f start lists = List.foldr (fn ((x, y), total) => f (x, y, total)) start (zip lists)
  fun all holds lists = List.all holds (zip lists)
  fun allEq holds (xs, ys) = length xs = length ys andalso all holds (xs, ys)
  fun exists holds lists = List.exists holds (zip lists)
end

structure ListMergeSort = struct
  fun sort greater list =
    let fun merge (x :: xs, y :: ys) =
              if greater (x, y) then y :: merge (x :: xs, ys) else x :: merge (xs, y :: ys)
          | merge (xs, ys) = xs ^^ ys
        val half = length list div 2
    in if half = 0 then list
       else merge (sort greater (List.take (list, half)), sort greater (List.drop (list, half)))
    end
end

structure String = struct
  type string = string
  val compare = fn (pair : string * string) => compare pair
  fun collate order (a, b) = List.collate order (explode a, explode b)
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
  fun tokens isSeparator text = List.filter (fn field => field <> "") (fields isSeparator text)
end

val str = String.str and concat = String.concat

structure Char = struct
  type char = char
  val minChar = #"\000" and maxChar = #"\255" and maxOrd = 255
  val compare = fn (pair : char * char) => compare pair
  fun succ c = chr (ord c + 1)
  fun pred c = chr (ord c - 1)
  fun contains text c = String.isSubstring (str c) text
  fun notContains text c = not (contains text c)
  fun isAscii c = ord c < 128
  fun isDigit c = #"0" <= c andalso c <= #"9"
  fun isLower c = #"a" <= c andalso c <= #"z"
  fun isUpper c = #"A" <= c andalso c <= #"Z"
  fun isAlpha c = isLower c orelse isUpper c
  fun isAlphaNum c = isAlpha c orelse isDigit c
  fun isHexDigit c = isDigit c orelse contains "abcdefABCDEF" c
  fun isSpace c = c = #" " orelse (#"\t" <= c andalso c <= #"\r")
  fun isPrint c = #" " <= c andalso c <= #"~"
  fun isGraph c = isPrint c andalso c <> #" "
  fun isPunct c = isGraph c andalso not (isAlphaNum c)
  fun isCntrl c = isAscii c andalso not (isPrint c)
  fun toLower c = if isUpper c then chr (ord c + 32) else c
  fun toUpper c = if isLower c then chr (ord c - 32) else c
  fun toString c = String.toString (str c)
  fun fromString text =
    case String.fromString text of
        NONE => NONE
      | SOME read => if read = "" then NONE else SOME (String.sub (read, 0))
end

structure Bool = struct
  fun toString (b : bool) = Colour.toString b
  fun fromString text =
    let val words = String.tokens Char.isSpace (String.map Char.toLower text)
        fun startsWith word = not (null words) andalso String.isPrefix word (hd words)
    in if startsWith "true" then SOME true else if startsWith "false" then SOME false else NONE end
end

structure StringCvt = struct
  datatype radix = BIN | OCT | DEC | HEX
  datatype realfmt = SCI of int option | FIX of int option | GEN of int option
  local
    fun padding (c, width, text) = implode ((width - String.size text)`c)
  in
    fun padLeft c width text = padding (c, width, text) ^ text
    fun padRight c width text = text ^ padding (c, width, text)
  end
end

structure Int = struct
  type int = int
  (* Those of CPN Tools, whose integers have 31 bits. *)
  val maxInt = SOME 1073741823 and minInt = SOME ~1073741824
  val compare = fn (pair : int * int) => compare pair
  fun toString (n : int) = Colour.toString n
  fun fmt StringCvt.BIN n = Digits.inBase (2, n)
    | fmt StringCvt.OCT n = Digits.inBase (8, n)
    | fmt StringCvt.DEC n = toString n
    | fmt StringCvt.HEX n = Digits.inBase (16, n)
  fun min (a : int, b) = if a < b then a else b
  fun max (a : int, b) = if a < b then b else a
  fun sign n = if n < 0 then ~1 else if n > 0 then 1 else 0
  fun sameSign (a, b) = sign a = sign b
  fun toInt (n : int) = n
  val fromInt = toInt and toLarge = toInt and fromLarge = toInt
end

structure IntInf = struct
  open Int
  val maxInt : int option = NONE and minInt : int option = NONE
  fun divMod (a, b) = (a div b, a mod b)
  fun quotRem (a, b) = (quot (a, b), rem (a, b))
  fun log2 n = if n < 1 then raise Domain else if n = 1 then 0 else 1 + log2 (n div 2)
  fun pow (base, n) =
    if n = 0 then 1
    else if abs base = 1 then (if n mod 2 = 0 then 1 else base)
    else if base = 0 then (if n < 0 then raise Div else 0)
    else if n < 0 then 0
    else base * pow (base, n - 1)
end

structure LargeInt = IntInf

structure Math = struct
  val pi = 3.141592653589793
  val e = 2.718281828459045
end

structure IEEEReal = struct
  exception Unordered
  datatype rounding_mode = TO_NEAREST | TO_NEGINF | TO_POSINF | TO_ZERO
end

structure Real = struct
  type real = real
  structure Math = Math
  val posInf = 1.0 / 0.0 and negInf = ~1.0 / 0.0 and maxFinite = 1.7976931348623157E308
  fun isNan x = Real.!= (x, x)
  fun isFinite x = abs x < posInf
  fun unordered (a, b) = isNan a orelse isNan b
  val compare = fn (pair : real * real) =>
    if unordered pair then raise IEEEReal.Unordered else compare pair
  fun min (a, b) = if a < b orelse isNan b then a else b
  fun max (a, b) = if a > b orelse isNan b then a else b
  fun sign x = if isNan x then raise Domain else if x < 0.0 then ~1 else if x > 0.0 then 1 else 0
  fun realMod x = if isFinite x orelse isNan x then x - Real.realTrunc x else 0.0
  fun toInt IEEEReal.TO_NEAREST = round
    | toInt IEEEReal.TO_NEGINF = floor
    | toInt IEEEReal.TO_POSINF = ceil
    | toInt IEEEReal.TO_ZERO = trunc
  val toLargeInt = toInt
  fun fmt (StringCvt.SCI digits) x = Digits.scientific (getOpt (digits, 6), x)
    | fmt (StringCvt.FIX digits) x = Digits.fixed (getOpt (digits, 6), x)
    | fmt (StringCvt.GEN digits) x = Digits.general (getOpt (digits, 12), x)
  fun toString x = Digits.general (12, x)
end
