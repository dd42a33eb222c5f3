package dev.firesteel.yarn.launch;

import dev.firesteel.common.Setting;
import dev.firesteel.rpc.Protocol;
import dev.firesteel.rpc.Request;
import dev.firesteel.rpc.RpcAddress;
import java.util.Map;
import java.util.Optional;

/** What a driver tells its ApplicationMaster. The driver connects, in both deploy modes. */
public sealed interface MasterMessage {
  String ENDPOINT = "YarnAM";
  Protocol<MasterMessage> PROTOCOL = Protocol.of(MasterMessage.class);

  Setting<Optional<String>> APPLICATION_ID =
      Setting.optionalString("spark.yarn.app.id")
          .describedAs("Set for a cluster-mode driver on YARN: its application's id.");
  Setting<Optional<String>> ADDRESS =
      Setting.optionalString("spark.firesteel.yarn.masterAddress")
          .describedAs(
              "Set for a cluster-mode driver on YARN: where its ApplicationMaster listens.");

  /** The settings are the context's, so they include what the program has set. */
  record Start(RpcAddress driver, Map<String, String> settings, int executors)
      implements MasterMessage, Request<Boolean> {}

  /** The total, counting those that run. */
  record Want(int executors) implements MasterMessage {}

  /** The executor is no longer needed. */
  record Release(String executorId) implements MasterMessage {}

  /** The driver has lost touch with the executor, and waits to hear why. */
  record Abandon(String executorId) implements MasterMessage {}

  /** In client mode, where either host may vanish without closing the connection. */
  record Heartbeat() implements MasterMessage, Request<Boolean> {}

  /** The context is stopping. */
  record Stop() implements MasterMessage, Request<Boolean> {}
}
