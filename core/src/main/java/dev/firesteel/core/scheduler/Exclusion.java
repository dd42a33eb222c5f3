package dev.firesteel.core.scheduler;

import dev.firesteel.common.Public;
import dev.firesteel.common.Setting;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** What the scheduler, which excludes executors, shares with a manager that excludes nodes. */
@Public
public final class Exclusion {
  public static final Setting<Duration> TIMEOUT =
      Setting.duration("spark.excludeOnFailure.timeout", "1h", TimeUnit.MILLISECONDS)
          .alsoNamed("spark.blacklist.timeout")
          .atLeast(0)
          .describedAs("How long an executor, or a YARN node, stays excluded.");

  private Exclusion() {}
}
