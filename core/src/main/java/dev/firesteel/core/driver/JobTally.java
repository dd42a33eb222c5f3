package dev.firesteel.core.driver;

import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.core.cluster.MainMethod;
import dev.firesteel.core.scheduler.events.JobStatus;
import java.util.Optional;

/** Judges an application by its jobs, and by the way in which its context stopped. Thread-safe. */
final class JobTally {
  private int running;
  private int succeeded;
  private int failed;
  private int cancelled;
  private boolean lastFailed;

  synchronized void started() {
    running++;
  }

  synchronized void ended(Optional<Exception> failure) {
    running--;
    if (failure.isEmpty()) {
      succeeded++;
      lastFailed = false;
    } else if (JobStatus.isCancellation(String.valueOf(failure.get().getMessage()))) {
      cancelled++;
    } else {
      failed++;
      lastFailed = true;
    }
  }

  /**
   * @param jvmExits whether it is the JVM's exit, and not the program, that stops the context
   */
  synchronized ApplicationOutcome outcome(int exitCode, boolean jvmExits) {
    if (lastFailed) {
      return ApplicationOutcome.failed("Its last job failed.");
    } else if (MainMethod.failure().isPresent()) {
      return MainMethod.failure().get();
    } else if (exitCode != 0) {
      return ApplicationOutcome.failed("It stopped with exit code " + exitCode + ".");
    } else if (running > 0) {
      return ApplicationOutcome.killed("It was stopped while a job was running.");
    } else if (jvmExits && !MainMethod.hasReturned()) {
      return ApplicationOutcome.unknown(
          ("Its JVM exited before the context was stopped. " + mishaps()).strip());
    }
    return new ApplicationOutcome(ApplicationOutcome.Kind.FINISHED, mishaps());
  }

  private String mishaps() {
    return failed + cancelled == 0
        ? ""
        : "Of its jobs, %d succeeded, %d failed and %d were killed."
            .formatted(succeeded, failed, cancelled);
  }
}
