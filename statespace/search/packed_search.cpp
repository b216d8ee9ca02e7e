#include "statespace/search/packed_search.hpp"

#include "statespace/search/packed_markings.hpp"

namespace tinct {
namespace {

constexpr std::size_t block_size = 128;
constexpr std::size_t graph_slice_size = std::size_t{1} << 15U;
constexpr std::size_t counting_slice_size = std::size_t{1} << 18U;

/// Whether the blocks up to the first failure have all been done.
bool is_settled(std::span<const Block> blocks) {
    const auto open = std::ranges::find_if(
        blocks, [](const Block& block) { return block.status != Block::Status::Done; });
    return open == blocks.end() || open->status == Block::Status::Failed;
}

} // namespace

PackedSearch::PackedSearch(const PreparedNet& net, const SearchOptions& options, Context& context,
                           EventTable* events)
    : slice_size(events != nullptr ? graph_slice_size : counting_slice_size), context_(context),
      reports_progress_(options.reports_progress),
      watchdog_(context.limits().with_share_of_time(options.share_of_time)),
      colours_(std::make_unique<ColourTable>(net.places.size())),
      initial_marking_(colours_->holdings_of(net.initial_marking)), policy_(net, *colours_),
      codec_(std::make_unique<Codec>(policy_.first_layout(initial_marking_), initial_marking_)),
      store_(context.workers().count(), events != nullptr), shared_{net, *colours_, store_, events},
      expanders_(context.workers().count()), blocks_(slice_size / block_size) {
    require_purity(net);
    PackedMarking packed;
    codec_->layout().pack(initial_marking_, packed);
    Batch batch;
    Word* record = batch.reserve(codec_->room_for(packed.sparse));
    batch.commit(codec_->encode(packed.words, packed.sparse, record));
    std::vector<Record> stored;
    store_.insert(batch, 0, &stored, nullptr);
    queue.push_back(stored[0]);
}

std::span<const Block> PackedSearch::expand_slice(std::size_t first) {
    const std::span<const Record> slice = {queue.begin() + first,
                                           std::min(slice_size, queue.size() - first)};
    const std::span<Block> blocks(blocks_.data(), (slice.size() + block_size - 1) / block_size);
    std::ranges::for_each(blocks, &Block::reset);
    while (!is_settled(blocks) && watchdog_.reached() == Limit::None) {
        watchdog_.attempt([&] {
            widen_layout(slice, blocks);
            grow_store();
            run_round(slice, blocks);
        });
    }
    return blocks;
}

void PackedSearch::run_round(std::span<const Record> slice, std::span<Block> blocks) {
    std::atomic<std::size_t> first_failure = blocks.size();
    context_.workers().for_each_in_lanes(blocks.size(), [&](std::size_t index, unsigned worker) {
        std::unique_ptr<Expander>& expander = expanders_[worker];
        if (!expander) {
            expander = std::make_unique<Expander>(shared_, *codec_, worker);
        }
        Block& block = blocks[index];
        if (block.status == Block::Status::Pending && !expander->found_store_full &&
            index < first_failure) {
            const std::span<const Record> rest = slice.subspan(index * block_size);
            expander->expand(rest.first(std::min(block_size, rest.size())), block);
        }
        if (block.failure && index < first_failure) {
            first_failure = index;
        }
    });
}

void PackedSearch::grow_store() {
    bool is_full = false;
    for (const auto& expander : expanders_) {
        is_full = (expander && std::exchange(expander->found_store_full, false)) || is_full;
    }
    if (is_full && watchdog_.allows(store_.growth_bytes())) {
        store_.grow(*codec_, context_.workers());
    }
}

void PackedSearch::widen_layout(std::span<const Record> slice, std::span<Block> blocks) {
    Holdings misfits;
    std::vector<std::span<Record>> lists{{queue.begin(), queue.size()}};
    for (const auto& expander : expanders_) {
        if (expander) {
            std::ranges::copy(std::exchange(expander->misfits, {}), std::back_inserter(misfits));
            lists.emplace_back(expander->discovered);
        }
    }
    // For a moment the store holds each record twice, and the copy is the larger.
    if (misfits.empty() || !watchdog_.allows(store_.record_bytes())) {
        return;
    }
    std::vector<Holdings> sample = sample_of(slice);
    auto wider =
        std::make_unique<Codec>(policy_.widen(codec_->layout(), misfits, sample), initial_marking_);
    std::ranges::for_each(blocks, &Block::reset); // Their targets will move.
    sample_before_recoding_ = std::move(sample);
    store_.recode(*codec_, *wider, lists, context_.workers());
    codec_ = std::move(wider);
    sample_before_recoding_.clear();
    store_.reindex(*codec_, context_.workers());
    context_.workers().for_each(expanders_.size(), [&](std::size_t index, unsigned /*worker*/) {
        if (expanders_[index]) {
            expanders_[index]->adopt(*codec_);
        }
    });
}

std::vector<Holdings> PackedSearch::sample_of_queue() const {
    return sample_before_recoding_.empty() ? sample_of({queue.begin(), queue.size()})
                                           : sample_before_recoding_;
}

std::vector<Holdings> PackedSearch::sample_of(std::span<const Record> slice) const {
    constexpr std::size_t sample_size = 16;
    std::vector<Holdings> sample;
    for (std::size_t index = 0; index < slice.size(); index += slice.size() / sample_size + 1) {
        sample.push_back(holdings_of(slice[index]));
    }
    return sample;
}

Holdings PackedSearch::holdings_of(Record state) const {
    PackedMarking packed;
    codec_->decode(state, packed);
    return codec_->layout().unpack(packed);
}

void PackedSearch::report(std::uint64_t states, std::uint64_t arcs) const {
    if (reports_progress_) {
        context_.report({Progress::Activity::Exploring, states, 0, arcs});
    }
}

void PackedSearch::advance_level() {
    queue.clear();
    for (const auto& expander : expanders_) {
        if (expander) {
            std::ranges::copy(expander->discovered, queue.extend(expander->discovered.size()));
            expander->discovered.clear();
        }
    }
}

std::unique_ptr<MarkingTable> PackedSearch::release_markings() {
    expanders_.clear();
    return std::make_unique<PackedMarkings>(std::move(colours_), std::move(codec_),
                                            store_.release_records(), std::move(queue));
}

} // namespace tinct
