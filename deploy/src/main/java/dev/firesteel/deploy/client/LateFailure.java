package dev.firesteel.deploy.client;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.protocol.MasterMessage.CorrectOutcome;
import dev.firesteel.rpc.RpcEnv;
import java.io.IOException;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Tells the Master, over a new connection, that a program failed after it stopped its context. */
record LateFailure(
    String applicationId, MasterAddresses masters, Settings settings, SecurityManager security)
    implements Consumer<ApplicationOutcome> {
  /** The program's exit waits for no longer. */
  private static final long PATIENCE_MILLIS = 5_000;

  @Override
  public void accept(ApplicationOutcome outcome) {
    Thread messenger = Threads.daemon("late-failure", () -> tell(outcome));
    messenger.start();
    try {
      messenger.join(PATIENCE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void tell(ApplicationOutcome outcome) {
    RpcEnv client = RpcEnv.create("driverClient", Hosts.LOOPBACK, 0, settings, security, true);
    try {
      masters.askLeader(client, new CorrectOutcome(applicationId, outcome));
    } catch (IOException | InterruptedException e) {
      LoggerFactory.getLogger(LateFailure.class).debug("The Master has not heard of it.", e);
    } finally {
      client.shutdown();
    }
  }
}
