package dev.firesteel.core.scheduler;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** What an executor hands over before it goes, and how long it waits for another to take it. */
record DecommissionRules(boolean movesOutput, boolean movesBlocks, long peerWaitMillis) {
  static final Setting<Boolean> ENABLED =
      Setting.bool("spark.storage.decommission.enabled", true)
          .describedAs(
              "Whether an executor that is drained, or idle under dynamic allocation, hands over its data before it goes.");

  static final Setting<Boolean> SHUFFLE_BLOCKS =
      Setting.bool("spark.storage.decommission.shuffleBlocks.enabled", true)
          .describedAs("Whether that includes shuffle output.");

  static final Setting<Boolean> RDD_BLOCKS =
      Setting.bool("spark.storage.decommission.rddBlocks.enabled", true)
          .describedAs("Whether that includes cached blocks.");

  static final Setting<Duration> PEER_WAIT =
      Setting.duration("spark.firesteel.decommission.peerWait", "30s", TimeUnit.SECONDS)
          .atLeast(0)
          .describedAs(
              "How long a drained executor waits for another to start and take its data, if there is none. It waits four times as long for data that a running job needs.");

  static DecommissionRules of(Settings settings) {
    boolean enabled = settings.get(ENABLED);
    return new DecommissionRules(
        enabled && settings.get(SHUFFLE_BLOCKS),
        enabled && settings.get(RDD_BLOCKS),
        settings.get(PEER_WAIT).toMillis());
  }
}
