package dev.firesteel.core.cluster;

import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.scheduler.ExecutorOffer;
import dev.firesteel.core.scheduler.ExecutorReport;
import dev.firesteel.rpc.Protocol;
import dev.firesteel.rpc.Request;
import java.util.Map;

/** What an executor's process says to its driver. */
sealed interface DriverMessage {
  String ENDPOINT = "CoarseGrainedScheduler";
  Protocol<DriverMessage> PROTOCOL = Protocol.of(DriverMessage.class);

  record RetrieveAppConfig() implements DriverMessage, Request<AppConfig> {}

  /** From now on the connection stands for this executor. */
  record RegisterExecutor(ExecutorOffer offer) implements DriverMessage {}

  record StatusUpdate(ExecutorReport report) implements DriverMessage {}

  record Heartbeat() implements DriverMessage {}

  /** The executor has been told that it has to go soon. */
  record DrainMe(String reason) implements DriverMessage {}

  /** The application's settings, less the cluster's secret. */
  record AppConfig(Map<String, String> settings, BlockServerId driverBlocks) {}
}
