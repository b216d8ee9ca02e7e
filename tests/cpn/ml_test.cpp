#include "support/support.hpp"

#include "cpn/ml/environment.hpp"

namespace tinct::test {
namespace {

/// The value of the expression after the declarations.
std::string value_of(const std::string& expression, const std::string& declarations = "") {
    const NetPointer net = prepared(declarations + "\nparam Result = " + expression + ";");
    return to_string(net->parameters.back().value);
}

std::string failure_of(const std::string& expression, const std::string& declarations = "") {
    return error_of([&] { value_of(expression, declarations); });
}

std::string type_of(const std::string& text) {
    Environment environment;
    Expression expression = parse_expression(make_source("test", text));
    return describe(environment.checker().check_constant(expression));
}

using Examples = std::vector<std::pair<std::string, std::string>>;

void expect_values(const Examples& examples, const std::string& declarations = "") {
    for (const auto& [expression, expected] : examples) {
        EXPECT_EQ(value_of(expression, declarations), expected) << expression;
    }
}

void expect_failures(const Examples& examples, const std::string& declarations = "") {
    for (const auto& [expression, expected] : examples) {
        EXPECT_THAT(failure_of(expression, declarations), HasSubstr(expected)) << expression;
    }
}

TEST(Ml, ArithmeticFollowsStandardMl) {
    expect_values({{"1 + 2 * 3 - 4", "3"},
                   {"10 - 3 - 2", "5"},
                   {"(~7 div 2, ~7 mod 2, 7 div ~2, 7 mod ~2)", "(~4,1,~4,~1)"},
                   {"(Int.quot (~7, 2), Int.rem (~7, 2))", "(~3,~1)"},
                   {"(abs ~3, ~(1 + 1), Int.max (2, 5), 0x1F)", "(3,~2,5,31)"},
                   {"1.5 * 2.0 / 4.0 + 1e~2", "0.76"},
                   {"(round 2.5, round 3.5, floor ~0.5, ceil 0.2, trunc ~1.9)", "(2,4,~1,1,~1)"},
                   {"~4611686018427387904", "~4611686018427387904"},
                   {"0.0 = ~0.0", "true"}});
}

TEST(Ml, ComparesStructures) {
    expect_values(
        {{"([1, 2], \"a\") = (1 :: [2], \"\" ^ \"a\")", "true"},
         {"{a = 1, b = 2} = {b = 2, a = 1}", "true"},
         {"(SOME [1] <> SOME [1, 2], \"abc\" < \"abd\", #\"a\" >= #\"b\")", "(true,true,false)"},
         {"let val x = ~1 in x=~1 end", "true"}});
}

TEST(Ml, ConnectivesStopEarly) {
    expect_values({{"false andalso hd []", "false"},
                   {"true orelse hd [] orelse hd []", "true"},
                   {"false orelse true andalso false", "false"}});
}

TEST(Ml, MatchesPatterns) {
    expect_values({{"case [1, 2, 3] of [] => 0 | [_] => 1 | a :: b :: _ => a + b", "3"},
                   {"case (1, \"b\") of (1, \"a\") => 1 | (1, _) => 2 | _ => 3", "2"},
                   {"let val {a, c = (x, _), ...} = {c = (4, 5), b = 0, a = 1} in a + x end", "5"},
                   {"case [7] of all as first :: _ => first :: all | nil => []", "[7,7]"},
                   {"case SOME (SOME 3) of SOME NONE => 0 | SOME (SOME n) => n | NONE => 1", "3"},
                   {"#2 {1 = 5, 2 = 6} + #1 (1, 2)", "7"}});
}

TEST(Ml, FunctionsCloseOverTheirSurroundings) {
    const std::string declarations = R"(
        fun even 0 = true | even n = odd (n - 1)
        and odd 0 = false | odd n = even (n - 1);
        fun adder a b c = a + b + c;
        val rec factorial = fn 0 => 1 | n => n * factorial (n - 1);
        val x = 1; fun getX () = x; val x = 2;
        infixr 5 <+> fun a <+> b = 10 * a + b;)";
    expect_values(
        {{"(even 10, odd 10)", "(true,false)"},
         {"map (adder 1 2) [3, 4]", "[6,7]"},
         {"factorial 20", "2432902008176640000"},
         {"(getX (), x)", "(1,2)"},
         {"1 <+> 2 <+> 3", "33"},
         {"let val k = 5 fun a 0 = k | a n = b (n - 1) and b n = a n + x in a 3 end", "11"},
         {"(map SOME [1], map #a [{a = 2}], foldl op+ 0 [1, 2])", "([SOME(1)],[2],3)"}},
        declarations);
}

TEST(Ml, RecursionCanBeDeep) {
    expect_values({{"let fun sum 0 = 0 | sum n = n + sum (n - 1) in sum 200000 end", "20000100000"},
                   {"let fun loop 0 = 0 | loop n = loop (n - 1) in loop 1500000 end", "0"}});
}

TEST(Ml, DeclaresTypesExceptionsAndStructures) {
    const std::string declarations = R"(
        datatype 'a tree = Leaf | Node of 'a tree * 'a * 'a tree;
        fun total Leaf = 0 | total (Node (l, n, r)) = total l + n + total r;
        exception Odd of int;
        local val hidden = 4 in val shown = hidden + 1 end;
        structure Box = struct type t = int val side : t = 3 fun area () = side * side end;)";
    expect_values({{"total (Node (Node (Leaf, 1, Leaf), 2, Leaf))", "3"},
                   {"1 + ((raise Odd 3) handle Div => 0 | Odd n => n)", "4"},
                   {"((1 div 0) handle Empty => 1) handle Div => 2", "2"},
                   {"(shown, Box.area (), let open Box in side end)", "(5,9,3)"}},
                  declarations);
    expect_failures({{"hidden", "unknown name 'hidden'"}, {"raise Odd 3", "exception Odd(3)"}},
                    declarations);
}

TEST(Ml, ListFunctions) {
    expect_values(
        {{"(rev [1, 2] ^^ [3] @ [4], length [1], List.last [1, 2])", "([2,1,3,4],1,2)"},
         {"(List.take ([1, 2, 3], 2), List.drop ([1, 2, 3], 2))", "([1,2],[3])"},
         {"(foldl op:: [] [1, 2], foldr op:: [] [1, 2])", "([2,1],[1,2])"},
         {"List.partition (fn n => n > 1) (List.tabulate (4, fn n => n))", "([2,3],[0,1])"},
         {"(List.find (fn n => n > 1) [1, 2, 3], List.concat [[1], [], [2]])", "(SOME(2),[1,2])"},
         {"sort (fn (a, b) => #1 a < #1 b) [(2, 0), (1, 9), (2, ~1), (1, 3)]",
          "[(1,9),(1,3),(2,0),(2,~1)]"},
         {"(mem [1] 1, ins [1] 2, rm 1 [1, 2, 1], remdupl [1, 2, 1])",
          "(true,[1,2],[2,1],[2,1])"}});
}

TEST(Ml, StringFunctions) {
    expect_values({{R"("a\n" ^ Int.toString ~5 ^ "\065")", R"("a\n~5A")"},
                   {R"(String.tokens Char.isSpace " a  b")", R"(["a","b"])"},
                   {R"(String.fields (fn c => c = #",") "a,,b")", R"(["a","","b"])"},
                   {R"((String.size "abc", substring ("abc", 1, 2)))", R"((3,"bc"))"},
                   {R"((Int.fromString " ~12x", Int.fromString "x"))", "(SOME(~12),NONE)"},
                   {R"(String.concatWith "-" (map str (explode "ab")))", R"("a-b")"},
                   {R"((String.isPrefix "a" "ab", String.isSubstring "c" "ab"))", "(true,false)"},
                   {R"("é\255")", R"("é\255")"}});
}

TEST(Ml, MultisetsIgnoreOrder) {
    expect_values({{"1`1 ++ 2`2 == 1`2 ++ 1`1 ++ 1`2", "true"},
                   {"(size (3`() ++ 0`() ++ ~1`()), cf (2, 3`2 ++ 1`1))", "(3,3)"},
                   {"2`1 ++ 1`2 -- 1`1 == 1`2 ++ 1`1", "true"},
                   {"(1`1 <<= 2`1, 2`1 << 2`1, 2 ** (1`1) == 2`1)", "(true,false,true)"}});
}

TEST(Ml, ColourSetsBringFunctions) {
    const std::string declarations = R"(
        colset Side = with left | right;
        colset Seat = index seat with 1..2;
        colset Pair = product Side * Seat;
        colset Small = int with 1..6;
        fun isEven n = n mod 2 = 0;
        colset Even = subset Small by isEven;
        colset Listed = subset int with [9, 3, 9];
        colset Box = record width : Small * full : bool;
        colset Item = union Number : Even + Nothing;
        colset Short = list Small with 0..1;
        colset Word = string with "a".."c" and 1..2;
        colset Answer = bool with (no, yes);)";
    expect_values(
        {{"Pair.all ()", "[(left,seat(1)),(left,seat(2)),(right,seat(1)),(right,seat(2))]"},
         {"(Even.all (), Listed.all (), Box.size ())", "([2,4,6],[9,3],12)"},
         {"Item.all ()", "[Number(2),Number(4),Number(6),Nothing]"},
         {"(Side.ord right, Seat.col 1, Item.of_Number Nothing)", "(1,seat(2),false)"},
         {"Box.set_width {width = 1, full = yes} 2", "{full=true,width=2}"},
         {"Pair.mult (1`left, Seat.all ())", "[(left,seat(1)),(left,seat(2))]"},
         {"map Short.legal [[], [6], [7], [1, 1]]", "[true,true,false,false]"},
         {R"(map Word.legal ["", "ac", "ad", "aaa"])", "[false,true,false,false]"},
         {"(Item.legal (Number 3), Seat.legal (seat 3))", "(false,false)"}},
        declarations);
    expect_failures({{"STRING.all ()", "more than 1,000,000 values"}}, declarations);
}

TEST(Ml, InfersTheMostGeneralType) {
    EXPECT_EQ(type_of("fn f => fn x => f (f x)"), "('a -> 'a) -> 'a -> 'a");
    EXPECT_EQ(type_of("let fun id x = x in (id 1, id true) end"), "int * bool");
    EXPECT_EQ(type_of("fn r => #a r + 1 :: #b r"), "{a : int, b : int list, ...} -> int list");
    EXPECT_EQ(type_of("let fun a r = #a r in (a {a = 1}, a {a = (), b = 2}) end"), "int * unit");
    EXPECT_EQ(type_of("fn (a, b) => a + b"), "'number * 'number -> 'number");
}

TEST(Ml, RefusesIllTypedPrograms) {
    expect_failures(
        {{"1 + \"a\"", "'+' takes 'number * 'number, but is given int * string"},
         {"1 + 1.0", "but is given int * real"},
         {"true < false", "'<' takes"},
         {"if 1 then 2 else 3", "the condition has type int, but bool is expected"},
         {"if true then 1 else ()", "the 'else' branch has type unit"},
         {"[1, true]", "this element has type bool, but int is expected"},
         {"fn x => x x", "'x' takes 'a, but is given 'a -> 'b"},
         {"fn f => (f 1, f true)", "'f' takes int, but is given bool"},
         {"fn r => (#a r + 1, r = {a = true})", "'=' takes"},
         {"fn r => #a r + r", "'+' takes"},
         {"#enrgy {energy = 1}", "no field 'enrgy'; did you mean 'energy'?"},
         {"#3 (1, 2)", "no field '3'"},
         {"1 2", "is not a function"},
         {"fn (x, x) => x", "'x' appears twice"},
         {"fn SOME => 1", "needs an argument"},
         {"fn hd x => 1", "'hd' is not a constructor"},
         {"1 ++ 1`2", "one token is written 1`token"},
         {"1 != 2", "compared with '=' and '<>'"},
         {"7 % 2", "the remainder of a division is 'mod'"},
         {"-1", "written with a tilde"},
         {"let exception E of 'a in 1 end", "'a is not a parameter"},
         {"let datatype 'a t = A of 'a and u = B of 'a in 1 end", "'a is not a parameter"},
         {"List.fliter", "did you mean 'List.filter'?"}});
}

TEST(Ml, RunTimeErrorsSayWhatHappened) {
    expect_failures({{"1 div 0", "division by zero"},
                     {"4611686018427387903 + 1", "integer overflow"},
                     {"4611686018427387903 * 4", "integer overflow"},
                     {"~4611686018427387904 div ~1", "integer overflow"},
                     {"floor 1e30", "integer overflow"},
                     {"hd []", "'hd' of an empty list"},
                     {"List.nth ([1], 1)", "index 1 is outside a list of length 1"},
                     {"1`1 -- 1`2", "'--' takes away 2"},
                     {"let fun f 0 = 0 in f 3 end", "no clause of 'f' matches 3"},
                     {"let val [x] = [1, 2] in x end", "this pattern does not match [1,2]"},
                     {"let fun f n = 1 + f n in f 0 end", "runaway recursion"},
                     {"let fun f (n : int) : int = f n in f 0 end", "runaway recursion"}});
}

TEST(Ml, AnErrorInTheLibraryIsShownInTheCaller) {
    EXPECT_THAT(failure_of("f []", "fun f l =\n  List.last l;"), HasSubstr("net.tinct:2:3: error"));
}

TEST(Ml, RefusesWhatWouldOverflowTheStack) {
    expect_failures({{std::string(5000, '(') + "1" + std::string(5000, ')'), "nested more than"},
                     {"grow 5000 Z", "nested more than 2,000 deep"}},
                    "datatype n = Z | S of n; fun grow 0 n = n | grow k n = grow (k - 1) (S n);");
    std::string doubling = "fun f0 x = (x, x);";
    for (int level = 1; level < 14; ++level) {
        const std::string previous = "f" + std::to_string(level - 1);
        doubling += "fun f" + std::to_string(level) + " x = " + previous + " (" + previous + " x);";
    }
    expect_failures({{"1", "the type of this is too large"}}, doubling);
}

} // namespace
} // namespace tinct::test
