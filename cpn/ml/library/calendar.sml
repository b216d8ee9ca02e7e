(* Time and Date of the Basis, with which nets turn model time into days and hours. Local time is
   UTC, so that a net means the same on every machine. *)

structure Time = struct
  datatype time = Microseconds of int
  val zeroTime = Microseconds 0
  fun toMicroseconds (Microseconds n) = n
  fun toMilliseconds t = Int.quot (toMicroseconds t, 1000)
  fun toSeconds t = Int.quot (toMicroseconds t, 1000000)
  fun toReal t = real (toMicroseconds t) / 1E6
  val fromMicroseconds = Microseconds
  fun fromMilliseconds n = Microseconds (n * 1000)
  fun fromSeconds n = Microseconds (n * 1000000)
  fun fromReal seconds = Microseconds (round (seconds * 1E6))
  fun fmt digits t = Digits.fixed (digits, toReal t)
  val toString = fmt 3
  local
    fun numbers (a, b) = (toMicroseconds a, toMicroseconds b)
  in
    val compare = Int.compare o numbers
    val op + = Microseconds o op + o numbers and op - = Microseconds o op - o numbers
    val op < = op < o numbers and op <= = op <= o numbers
    val op > = op > o numbers and op >= = op >= o numbers
  end
end

structure SMLTime = Time

structure Date = struct
  datatype weekday = Mon | Tue | Wed | Thu | Fri | Sat | Sun
  datatype month = Jan | Feb | Mar | Apr | May | Jun | Jul | Aug | Sep | Oct | Nov | Dec
  (* The seconds since 1970 on the clocks of a zone, and how far that lies west of UTC. *)
  datatype date = At of int * Time.time option

  local
    val months = [Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec]
    fun words text = String.tokens Char.isSpace text
    fun dayNumber (At (seconds, _)) = seconds div 86400
    fun leapDaysBefore year = (year - 1) div 4 - (year - 1) div 100 + (year - 1) div 400
    (* The month counts from 0. *)
    fun firstDayOf (year, month) =
      365 * (year - 1970) + leapDaysBefore (if month > 1 then year + 1 else year)
      - leapDaysBefore 1970
      + List.nth ([0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334], month)
    fun downTo isReached n = if isReached n then n else downTo isReached (n - 1)
  in
    fun year date =
      downTo (fn y => firstDayOf (y, 0) <= dayNumber date) (1972 + dayNumber date * 400 div 146097)
    local
      fun monthNumber date = downTo (fn m => firstDayOf (year date, m) <= dayNumber date) 11
      fun daysSinceMonday date = (dayNumber date + 3) mod 7
    in
      fun month date = List.nth (months, monthNumber date)
      fun day date = dayNumber date - firstDayOf (year date, monthNumber date) + 1
      fun yearDay date = dayNumber date - firstDayOf (year date, 0)
      fun weekDay date = List.nth ([Mon, Tue, Wed, Thu, Fri, Sat, Sun], daysSinceMonday date)
      fun hour (At (seconds, _)) = seconds div 3600 mod 24
      fun minute (At (seconds, _)) = seconds div 60 mod 60
      fun second (At (seconds, _)) = seconds mod 60
      fun offset (At (_, zone)) = zone

      fun fmt format date =
        let fun padded width n = StringCvt.padLeft #"0" width (Int.toString n)
            fun week daysIntoWeek = padded 2 ((yearDay date + 7 - daysIntoWeek) div 7)
            val weekdays = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
            val monthNames = "January February March April May June July August September \
                             \October November December"
            fun field #"a" = Colour.toString (weekDay date)
              | field #"A" = List.nth (words weekdays, daysSinceMonday date)
              | field #"b" = Colour.toString (month date)
              | field #"B" = List.nth (words monthNames, monthNumber date)
              | field #"c" = fmt "%a %b " date ^ StringCvt.padLeft #" " 2 (Int.toString (day date))
                             ^ fmt " %X %Y" date
              | field #"d" = padded 2 (day date)
              | field #"H" = padded 2 (hour date)
              | field #"I" = padded 2 ((hour date + 11) mod 12 + 1)
              | field #"j" = padded 3 (yearDay date + 1)
              | field #"m" = padded 2 (monthNumber date + 1)
              | field #"M" = padded 2 (minute date)
              | field #"p" = if hour date < 12 then "AM" else "PM"
              | field #"S" = padded 2 (second date)
              | field #"U" = week ((daysSinceMonday date + 1) mod 7)
              | field #"w" = Int.toString ((daysSinceMonday date + 1) mod 7)
              | field #"W" = week (daysSinceMonday date)
              | field #"x" = fmt "%m/%d/%y" date
              | field #"X" = fmt "%H:%M:%S" date
              | field #"y" = padded 2 (year date mod 100)
              | field #"Y" = Int.toString (year date)
              | field #"Z" = "UTC"
              | field other = str other
            fun fill (#"%" :: letter :: rest) = field letter ^ fill rest
              | fill (other :: rest) = str other ^ fill rest
              | fill [] = ""
        in fill (explode format) end
    end

    fun date {year, month, day, hour, minute, second, offset} =
      let val days = firstDayOf (year, pos month months) + day - 1
      in At (((days * 24 + hour) * 60 + minute) * 60 + second, offset) end
  end

  val toString = fmt "%a %b %d %X %Y"
  fun fromTimeLocal t = At (Time.toMicroseconds t div 1000000, NONE)
  fun fromTimeUniv t = At (Time.toMicroseconds t div 1000000, SOME Time.zeroTime)
  fun toTime (At (seconds, zone)) = Time.+ (Time.fromSeconds seconds, getOpt (zone, Time.zeroTime))
  fun localOffset () = Time.zeroTime
  fun compare (At (a, _), At (b, _)) = Int.compare (a, b)
end
