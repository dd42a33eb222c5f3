package dev.firesteel.hadoop;

import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEnv;
import java.io.Serializable;

/** Where tasks find the {@link CommitArbiter} of their save. */
record CommitTicket(String host, int port, String endpoint) implements Serializable {
  static CommitTicket create(RpcEnv driver, String jobId) {
    RpcAddress address = driver.address().orElseThrow();
    return new CommitTicket(address.host(), address.port(), "commits-" + jobId);
  }

  RpcAddress address() {
    return new RpcAddress(host, port);
  }
}
