package dev.firesteel.core.scheduler.events;

import dev.firesteel.core.scheduler.SchedulerEvent;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.function.FailableRunnable;
import org.slf4j.LoggerFactory;

/** Brings events to one service, on a thread of its own, and tells it of any that it has missed. */
final class ServiceFeed {
  private final String name;
  private final DriverService service;
  private final ListenerQueue queue;
  private final AtomicLong missed = new AtomicLong();

  // These belong to the queue's thread.
  private boolean hasFailed;
  private boolean ended;

  ServiceFeed(String name, DriverService service, int capacity) {
    this.name = name;
    this.service = service;
    this.queue = ListenerQueue.start(name, capacity);
  }

  void offer(SchedulerEvent event) {
    if (!queue.offer(event, () -> deliver(event))) {
      missed.incrementAndGet();
    }
  }

  private void deliver(SchedulerEvent event) {
    if (ended) {
      return;
    }
    ended = event instanceof SchedulerEvent.ApplicationEnded;
    boolean last = ended || queue.isEmpty();
    long count = last ? missed.getAndSet(0) : 0;
    if (count > 0) {
      attempt(() -> service.onEvent(new SchedulerEvent.EventsDropped(count)));
    }
    attempt(() -> service.onEvent(event));
    if (last) {
      attempt(ended ? service::stop : service::caughtUp);
    }
  }

  private void attempt(FailableRunnable<IOException> call) {
    try {
      call.run();
    } catch (Throwable failure) {
      if (!hasFailed) {
        hasFailed = true;
        LoggerFactory.getLogger(ServiceFeed.class)
            .error(
                "The service '{}' has failed. Jobs go on, and its later failures are not logged.",
                name,
                failure);
      }
    }
  }

  void stop() {
    queue.stop();
  }
}
