#include "statespace/system/incremental/binding_memo.hpp"

#include "cpn/source/checkpoint.hpp"

#include <algorithm>
#include <utility>

namespace tinct {

BindingMemo::BindingMemo(Binder& binder, TokenTable& tokens)
    : binder_(&binder), tokens_(&tokens), has_permit_(binder.evaluator().net().transitions.size()),
      queues_(binder.evaluator().net().places.size() + 1) {}

void BindingMemo::keep_bindings_of(TransitionId transition, bool has_permit) {
    has_permit_[transition] = has_permit;
    std::vector<Candidate> found;
    binder_->start(transition, found);
    add_and_watch(std::move(found));
}

BindingId BindingMemo::add_transient(Candidate candidate) {
    return add_node(std::move(candidate));
}

BindingId BindingMemo::add_node(Candidate candidate) {
    const auto binding = static_cast<BindingId>(nodes_.size());
    const auto first = static_cast<std::uint32_t>(needs_.size());
    for (const Tokens& demanded : candidate.demand) {
        needs_.push_back({tokens_->id_of(demanded.place, demanded.colour), demanded.count});
    }
    std::ranges::sort(needs_.begin() + first, needs_.end(), {}, &Need::token);
    std::uint32_t end = first;
    for (const Need need : std::span(needs_).subspan(first)) {
        if (end > first && needs_[end - 1].token == need.token) {
            // More than a place can hold stays so.
            const std::uint64_t sum = std::uint64_t{needs_[end - 1].count} + need.count;
            needs_[end - 1].count = static_cast<Count>(std::min(sum, std::uint64_t{max_count} + 1));
        } else if (need.count > 0) {
            needs_[end++] = need;
        }
    }
    needs_.resize(end);
    if (has_permit_[candidate.transition]) {
        needs_.push_back({tokens_->permit_of(candidate.transition), 1});
    }
    uses_.resize(needs_.size(), {binding});
    watchers_.resize(tokens_->size());
    const Slice conditions{first, static_cast<std::uint32_t>(needs_.size())};
    nodes_.push_back({{first, end}, conditions, binder_->awaited_place(candidate)});
    candidates_.push_back(std::move(candidate));
    return binding;
}

void BindingMemo::add_and_watch(std::vector<Candidate> candidates) {
    for (Candidate& candidate : candidates) {
        checkpoint();
        watch(add_node(std::move(candidate)));
    }
}

// All losses come first, so that no colour is offered to a binding that is about to go.
void BindingMemo::update() {
    if (watchers_.size() < tokens_->size()) {
        watchers_.resize(tokens_->size());
    }
    for (const auto& [token, old_count] : tokens_->changed()) {
        if (tokens_->count(token) < old_count) {
            note_fall(token);
        }
    }
    for (const auto& [token, old_count] : tokens_->changed()) {
        if (tokens_->is_timed(tokens_->place(token))) {
            note_new_stamps(token);
        }
        if (tokens_->count(token) > old_count) {
            note_rise(token);
        }
    }
}

void BindingMemo::note_fall(TokenId token) {
    // From the back, since each that goes is replaced by the last.
    for (std::size_t position = watchers_[token].uses.size(); position-- > 0;) {
        const std::uint32_t need = watchers_[token].uses[position];
        if (needs_[need].count > tokens_->count(token)) {
            deactivate(uses_[need].binding);
            watchers_[token].lacking.push_back(uses_[need].binding);
        }
    }
}

void BindingMemo::note_rise(TokenId token) {
    const Queue& queue = queues_[tokens_->place(token)];
    if (std::exchange(watchers_[token].offered_at, queue.arrivals) != queue.arrivals) {
        // Those who join the queue meanwhile see to it themselves.
        for (std::size_t position = queue.waiting.size(); position-- > 0;) {
            offer(queue.waiting[position], token);
        }
    }
    woken_.swap(watchers_[token].lacking);
    for (const BindingId binding : woken_) {
        watch(binding);
    }
    woken_.clear();
}

void BindingMemo::note_new_stamps(TokenId token) {
    for (const std::uint32_t need : watchers_[token].uses) {
        if (const BindingId binding = uses_[need].binding; !nodes_[binding].awaited) {
            lost.push_back(binding);
            gained.push_back(binding);
        }
    }
}

std::optional<TokenId> BindingMemo::lacked_by(BindingId binding) const {
    for (const auto& [token, count] : nodes_[binding].conditions.of(needs_)) {
        if (tokens_->count(token) < count) {
            return token;
        }
    }
    return std::nullopt;
}

void BindingMemo::watch(BindingId binding) {
    if (const std::optional<TokenId> token = lacked_by(binding)) {
        watchers_[*token].lacking.push_back(binding);
    } else {
        activate(binding);
    }
}

void BindingMemo::activate(BindingId binding) {
    const Node node = nodes_[binding];
    for (std::uint32_t need = node.conditions.begin; need < node.conditions.end; ++need) {
        std::vector<std::uint32_t>& uses = watchers_[needs_[need].token].uses;
        uses_[need].position = static_cast<std::uint32_t>(uses.size());
        uses.push_back(need);
    }
    if (!node.awaited) {
        gained.push_back(binding);
        return;
    }
    Queue& queue = queues_[*node.awaited];
    nodes_[binding].position = static_cast<std::uint32_t>(queue.waiting.size());
    queue.waiting.push_back(binding);
    ++queue.arrivals;
    for (const TokenId token : tokens_->tokens_on(*node.awaited)) {
        offer(binding, token);
    }
}

void BindingMemo::deactivate(BindingId binding) {
    const Node& node = nodes_[binding];
    for (std::uint32_t need = node.conditions.begin; need < node.conditions.end; ++need) {
        std::vector<std::uint32_t>& uses = watchers_[needs_[need].token].uses;
        uses_[uses.back()].position = uses_[need].position;
        uses[uses_[need].position] = uses.back();
        uses.pop_back();
    }
    if (!node.awaited) {
        lost.push_back(binding);
        return;
    }
    std::vector<BindingId>& waiting = queues_[*node.awaited].waiting;
    nodes_[waiting.back()].position = node.position;
    waiting[node.position] = waiting.back();
    waiting.pop_back();
}

void BindingMemo::offer(BindingId binding, TokenId token) {
    const std::uint64_t key = JoinTable::key_of(binding, token);
    if (offered_.find(key) != nullptr) {
        return;
    }
    checkpoint();
    offered_.add(key, {});
    std::vector<Candidate> found;
    binder_->offer(candidates_[binding], tokens_->colour(token), found);
    add_and_watch(std::move(found));
}

} // namespace tinct
