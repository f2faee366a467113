/// Messages between entities, and a world's events as messages.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <tuple>
#include <utility>
#include <variant>

#include <surefoot/events.hpp>
#include <surefoot/kit/components.hpp>

namespace surefoot::kit {

/// What `Messages::post` sends to the entity of a trigger, or of a body that asked for contacts.
/// `other` is null for a body that has no entity, and may be dead.
struct TriggerEntered {
  Entity other;
};
struct TriggerLeft {
  Entity other;
};
struct ContactBegan {
  Entity other;
};
struct ContactEnded {
  Entity other;
};

/// Carries messages of the listed types, which are plain structs. Any other type does not compile.
///
/// They arrive in the order in which they fall due, and then in the order of sending. One sent by a
/// handler waits until those before it are done, so handlers never nest. One whose entity is dead
/// by then is dropped. Time is counted in calls of `advance`.
template <class... Types>
class Messages {
 public:
  using Message = std::variant<Types...>;

  /// A message with its recipient. A null `to` means all subscribers.
  struct Letter {
    Entity to;
    Message message;
  };

  /// `entities` must outlive this object.
  explicit Messages(Entities& entities)
      : entities_(entities), channels_(((void)sizeof(Types), std::ref(entities))...) {}

  /// Adds a handler for messages of type `M`. Handlers are called in the order in which they were
  /// added.
  template <class M>
  void on(std::function<void(Entity to, const M& message)> handler) {
    channel<M>().handlers.push_back(std::move(handler));
  }

  /// Subscribers get broadcasts in the order in which they subscribed, until they are destroyed.
  template <class M>
  void subscribe(Entity entity) {
    channel<M>().subscribers.add(entity);
  }
  template <class M>
  void unsubscribe(Entity entity) {
    channel<M>().subscribers.remove(entity);
  }

  /// Sends to one entity: now, or `delay` ticks from now.
  void send(Entity to, Message message, std::uint64_t delay = 0) {
    if (to) dispatch({to, std::move(message)}, delay);
  }
  /// Sends to all who are subscribed when it arrives.
  void broadcast(Message message, std::uint64_t delay = 0) {
    dispatch({{}, std::move(message)}, delay);
  }

  /// Sends each of a world's events to the watcher's entity, if the event's type above is in
  /// `Types`.
  void post(const Events& events) {
    for (const Event& event : events) {
      if (event.trigger) {
        event.kind == EventKind::enter ? queue<TriggerEntered>(event) : queue<TriggerLeft>(event);
      } else {
        event.kind == EventKind::enter ? queue<ContactBegan>(event) : queue<ContactEnded>(event);
      }
    }
    deliver_due();
  }

  /// Moves time on by a tick, and delivers what falls due.
  void advance() {
    ++now_;
    while (!delayed_.empty() && delayed_.begin()->first <= now_) {
      due_.push_back(std::move(delayed_.extract(delayed_.begin()).mapped()));
    }
    deliver_due();
  }

  /// For saved games: calls `visit(letter, delay)` for each delayed message, in the order of
  /// delivery.
  template <class Visit>
  void each_delayed(const Visit& visit) const {
    for (const auto& [tick, letter] : delayed_) visit(letter, tick - now_);
  }

 private:
  template <class M>
  struct Channel {
    explicit Channel(Entities& entities) : subscribers(entities) {}

    // A deque, so that a handler may add another.
    std::deque<std::function<void(Entity, const M&)>> handlers;
    Components<std::monostate> subscribers;
  };

  template <class M>
  Channel<M>& channel() {
    return std::get<Channel<M>>(channels_);
  }

  template <class M>
  void queue(const Event& event) {
    if constexpr ((std::is_same_v<M, Types> || ...)) {
      const Entity to = entity_of(event.watcher_data);
      if (to) due_.push_back({to, M{entity_of(event.other_data)}});
    }
  }

  void dispatch(Letter letter, std::uint64_t delay) {
    if (delay > 0) {
      // A multimap keeps equal keys in the order of their insertion.
      delayed_.emplace(delay > ~now_ ? ~std::uint64_t{0} : now_ + delay, std::move(letter));
    } else {
      due_.push_back(std::move(letter));
      deliver_due();
    }
  }

  void deliver_due() {
    if (delivering_) return;
    struct Busy {
      bool& flag;
      ~Busy() { flag = false; }
    } const busy{delivering_ = true};
    while (!due_.empty()) {
      const Letter letter = std::move(due_.front());
      due_.pop_front();
      (deliver(letter.to, std::get_if<Types>(&letter.message)), ...);
    }
  }

  // `message` is null if the letter is of another type.
  template <class M>
  void deliver(Entity to, const M* message) {
    if (message == nullptr) return;
    const auto hand_to = [&](Entity entity) {
      const auto& handlers = channel<M>().handlers;
      for (std::size_t i = 0, count = handlers.size(); i < count; ++i) {
        if (entities_.alive(entity)) handlers[i](entity, *message);
      }
    };
    if (to) return hand_to(to);
    for (const auto subscriber : channel<M>().subscribers) hand_to(subscriber.first);
  }

  const Entities& entities_;
  std::tuple<Channel<Types>...> channels_;
  std::multimap<std::uint64_t, Letter> delayed_;
  std::deque<Letter> due_;
  std::uint64_t now_ = 0;
  bool delivering_ = false;
};

}  // namespace surefoot::kit
