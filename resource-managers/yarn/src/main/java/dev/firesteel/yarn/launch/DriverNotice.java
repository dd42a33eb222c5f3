package dev.firesteel.yarn.launch;

import dev.firesteel.rpc.Protocol;

/** What an ApplicationMaster tells its driver, over the driver's connection. */
public sealed interface DriverNotice {
  String ENDPOINT = "YarnScheduler";
  Protocol<DriverNotice> PROTOCOL = Protocol.of(DriverNotice.class);

  record ExecutorLost(String executorId, String reason, boolean causedByApp)
      implements DriverNotice {}
}
