package dev.firesteel.core.driver;

import dev.firesteel.core.scheduler.JobNotice;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The threads that wait on the scheduler. When the context stops or breaks, they are all told from
 * here, since the scheduler may no longer be able to.
 */
final class JobBoard {
  /** How often a waiting thread looks for what nobody could tell it. */
  static final long MILLIS_BETWEEN_LOOKS = 100;

  private static final long STOP_WAIT_MILLIS = 1_000;

  final JobTally tally = new JobTally();

  private final Set<Consumer<JobNotice>> mailboxes = new HashSet<>();
  private final Map<String, String> barredGroups = new HashMap<>();
  private volatile boolean stopped;
  private JobNotice.@Nullable Failed closedWith;

  void requireRunning() {
    if (stopped) {
      throw new IllegalStateException(
          "Cannot call methods on a stopped SparkContext. Make a new one.");
    }
  }

  /** If the board has closed, the mailbox hears so at once. Returns whether it is still open. */
  synchronized boolean enter(Consumer<JobNotice> mailbox) {
    mailboxes.add(mailbox);
    if (closedWith != null) {
      mailbox.accept(closedWith);
    }
    return closedWith == null;
  }

  synchronized boolean isOpen() {
    return closedWith == null;
  }

  synchronized void barGroup(String groupId, String reason) {
    barredGroups.put(groupId, reason);
  }

  /** Why the group's jobs may not run, or null if they may. */
  synchronized @Nullable String barOn(@Nullable String groupId) {
    return barredGroups.get(groupId);
  }

  synchronized void leave(Consumer<JobNotice> mailbox) {
    mailboxes.remove(mailbox);
    notifyAll();
  }

  synchronized void close(String reason) {
    if (closedWith == null) {
      closedWith = new JobNotice.Failed(reason);
      for (Consumer<JobNotice> mailbox : mailboxes) {
        mailbox.accept(closedWith);
      }
    }
  }

  void stop() {
    stopped = true;
    close("Job cancelled because the SparkContext was stopped.");
  }

  /** Gives the jobs a moment to announce their end. One may be stuck in the program's own code. */
  synchronized void awaitEmpty() {
    long deadline = System.currentTimeMillis() + STOP_WAIT_MILLIS;
    try {
      while (!mailboxes.isEmpty() && System.currentTimeMillis() < deadline) {
        wait(Math.max(1, deadline - System.currentTimeMillis()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
