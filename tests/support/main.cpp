#include "cpn/ml/values/value_table.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

int main(int count, char** words) {
    // Properties run from a fixed seed, unless the caller asks for another.
    setenv("RC_PARAMS", "seed=20150922 max_success=150", 0);
    testing::InitGoogleMock(&count, words);
    tinct::ValueTable values;
    const tinct::ValueTable::Use use(&values);
    return RUN_ALL_TESTS();
}
