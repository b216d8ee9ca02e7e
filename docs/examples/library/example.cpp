// Builds one net in code, and loads the manufacturing cell from the file that it is given.

#include <tinct/tinct.hpp>

#include <iostream>

namespace {

void count_to_three() {
    const tinct::PetriNet net = tinct::NetBuilder()
                                    .declare("colset Number = int with 0..3; var n : Number;")
                                    .place("Count", "Number", "0")
                                    .transition("Up", "n < 3")
                                    .input("Count", "n")
                                    .output("Count", "n + 1")
                                    .build();
    const tinct::Exploration exploration = net.explore();
    std::cout << exploration.states << " states\n";
    if (exploration.nearest_deadlock) {
        for (const std::string& label : *exploration.nearest_deadlock) {
            std::cout << "  " << label << '\n';
        }
    }
}

void test_the_cell(const char* file) {
    tinct::SuiteOptions options;
    options.cover = "events";
    const tinct::TestSuite suite =
        tinct::PetriNet::load(file).variant("Assigned").generate(options);
    std::cout << suite.covered() << " of " << suite.items() << " events\n";
    suite.save("cell.json");
}

} // namespace

int main(int count, char** words) {
    try {
        count_to_three();
        test_the_cell(count > 1 ? words[1] : "nets/manufacturing.tinct");
    } catch (const tinct::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
