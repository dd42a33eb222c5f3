package dev.firesteel.yarn.launch;

import dev.firesteel.common.Setting;
import dev.firesteel.core.cluster.SealedTokens;
import dev.firesteel.rpc.Protocol;
import dev.firesteel.rpc.Request;
import dev.firesteel.rpc.RpcAddress;
import java.util.Map;
import java.util.Optional;

/** What a driver tells its ApplicationMaster. The driver connects, in both deploy modes. */
public sealed interface ApplicationMasterMessage {
  String ENDPOINT = "YarnAM";
  Protocol<ApplicationMasterMessage> PROTOCOL = Protocol.of(ApplicationMasterMessage.class);

  Setting<Optional<String>> APPLICATION_ID =
      Setting.optionalString("spark.yarn.app.id")
          .describedAs("Set for a cluster-mode driver on YARN: its application's id.");
  Setting<Optional<String>> ADDRESS =
      Setting.optionalString("spark.firesteel.yarn.masterAddress")
          .describedAs(
              "Set for a cluster-mode driver on YARN: where its ApplicationMaster listens.");

  /** The settings are the context's, so they include what the program has set. */
  record Start(RpcAddress driver, Map<String, String> settings, int executors)
      implements ApplicationMasterMessage, Request<Boolean> {}

  /** For the containers that start from now on, and for deleting the staging folder. */
  record UseTokens(SealedTokens tokens) implements ApplicationMasterMessage {}

  /** The total, counting those that run. */
  record Want(int executors) implements ApplicationMasterMessage {}

  /** The executor has reached the driver, so its launch has worked. */
  record Registered(String executorId) implements ApplicationMasterMessage {}

  /** The executor is no longer needed. */
  record Release(String executorId) implements ApplicationMasterMessage {}

  /** The driver has lost touch with the executor, and waits to hear why. */
  record Abandon(String executorId) implements ApplicationMasterMessage {}

  /** In client mode, where either host may vanish without closing the connection. */
  record Heartbeat() implements ApplicationMasterMessage, Request<Boolean> {}

  /** The context is stopping. */
  record Stop() implements ApplicationMasterMessage, Request<Boolean> {}
}
