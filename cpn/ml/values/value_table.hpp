#pragma once

#include "cpn/ml/values/value.hpp"

#include <functional>
#include <memory>

namespace tinct {

/// Owns permanent values, of which it keeps one copy each. They die with it.
///
/// `intern` works on the table that its thread has been told to use. Any number of threads may use
/// one table. Values of two tables must never meet, unless both have them from a common base.
class ValueTable {
public:
    /// It begins with the values that the base has now. The base must outlive it.
    explicit ValueTable(const ValueTable* base = nullptr);
    ValueTable(const ValueTable&) = delete;
    ValueTable& operator=(const ValueTable&) = delete;
    ~ValueTable();

    /// While it lives, this thread interns into the table, which may be null.
    class Use {
    public:
        explicit Use(ValueTable* table);
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;
        ~Use();

    private:
        ValueTable* outer_;
    };

    static ValueTable* in_use();

    /// Whether it has grown so much since the last collection that another would pay.
    bool is_worth_collecting() const;

    /// Replaces a value by its new copy.
    using Relocator = std::function<void(Value&)>;

    /// Frees all values but those of the base and those that `keep_roots` passes to its argument.
    /// No other thread may be using the table.
    void collect(const std::function<void(const Relocator&)>& keep_roots);

private:
    class Shards;
    friend Value intern(Value value);

    const ValueTable* base_;
    std::unique_ptr<Shards> shards_;
    std::size_t bytes_after_collection_;
};

} // namespace tinct
