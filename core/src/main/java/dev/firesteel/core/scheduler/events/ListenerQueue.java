package dev.firesteel.core.scheduler.events;

import dev.firesteel.common.Threads;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.ApplicationEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskStarted;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The events that wait for listeners, and the thread that delivers them. */
final class ListenerQueue {
  private static final Logger LOG = LoggerFactory.getLogger(ListenerQueue.class);

  /** How long a caller waits for listeners that get no further. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final int capacity;
  private final Duration patience;
  private final Thread thread;
  private final Deque<Runnable> waiting = new ArrayDeque<>();
  private long accepted;
  private long delivered;
  private long dropped;
  private boolean stopping;

  private ListenerQueue(String name, int capacity, Duration patience) {
    this.capacity = capacity;
    this.patience = patience;
    this.thread = Threads.daemon(name, this::deliverAll);
  }

  static ListenerQueue start(String name, int capacity) {
    return start(name, capacity, PATIENCE);
  }

  static ListenerQueue start(String name, int capacity, Duration patience) {
    ListenerQueue queue = new ListenerQueue(name, capacity, patience);
    queue.thread.start();
    return queue;
  }

  /** Returns false if the event is dropped. */
  synchronized boolean offer(SchedulerEvent event, Runnable delivery) {
    if (stopping) {
      return false;
    }
    boolean fits = waiting.size() < roomFor(event);
    if (fits) {
      waiting.add(delivery);
      accepted++;
      notifyAll();
    } else if (dropped++ == 0) {
      LOG.warn(
          "Listeners on the thread {} are {} events behind, so they will miss some. Make them faster, or raise"
              + " spark.scheduler.listenerbus.eventqueue.capacity.",
          thread.getName(),
          waiting.size());
    }
    return fits;
  }

  synchronized boolean isEmpty() {
    return waiting.isEmpty();
  }

  /** A program may be waiting to hear that a job has ended, so the many task events go first. */
  private long roomFor(SchedulerEvent event) {
    if (event instanceof TaskStarted
        || event instanceof TaskEnded
        || event instanceof SchedulerEvent.TaskProgressed
        || event instanceof SchedulerEvent.BlockUpdated) {
      return capacity;
    }
    return event instanceof ApplicationEnded ? Long.MAX_VALUE : 2L * capacity;
  }

  /** Waits until all that was offered before has been delivered. False if it gave up. */
  synchronized boolean flush() {
    if (Thread.currentThread() == thread) {
      return false;
    }
    boolean interrupted = false;
    long goal = accepted;
    long seen = -1;
    long deadline = 0;
    while (delivered < goal && (delivered > seen || deadline - System.nanoTime() > 0)) {
      if (delivered > seen) {
        seen = delivered;
        deadline = System.nanoTime() + patience.toNanos();
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return delivered >= goal;
  }

  /** A listener may call this too; the thread then ends once it has delivered the rest. */
  void stop() {
    synchronized (this) {
      stopping = true;
      notifyAll();
    }
    if (flush()) {
      Threads.join(thread);
    } else if (Thread.currentThread() != thread) {
      abandon();
    }
  }

  private synchronized void abandon() {
    LOG.warn(
        "A listener has been stuck for {} s. Interrupting it, and dropping {} events.",
        patience.toSeconds(),
        waiting.size() + dropped);
    accepted -= waiting.size();
    waiting.clear();
    dropped = 0;
    thread.interrupt();
  }

  private void deliverAll() {
    for (Runnable delivery = next(); delivery != null; delivery = next()) {
      delivery.run();
      // One listener's interrupt is not meant for the next.
      Thread.interrupted();
      noteDelivered();
    }
  }

  private synchronized void noteDelivered() {
    delivered++;
    notifyAll();
  }

  private synchronized @Nullable Runnable next() {
    if (waiting.isEmpty() && dropped > 0) {
      LOG.warn("Listeners have caught up. They missed {} events.", dropped);
      dropped = 0;
    }
    while (waiting.isEmpty() && !stopping) {
      try {
        wait();
      } catch (InterruptedException e) {
        LOG.debug("Only stopping the context ends the listener bus.", e);
      }
    }
    return waiting.poll();
  }
}
