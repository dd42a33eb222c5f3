package dev.firesteel.deploy.submit;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.DriverStatusRequest;
import dev.firesteel.deploy.protocol.MasterMessage.KillDriver;
import dev.firesteel.deploy.protocol.MasterMessage.Outcome;
import dev.firesteel.deploy.protocol.MasterMessage.SubmitDriver;
import dev.firesteel.deploy.protocol.MasterSnapshot.DriverSummary;
import dev.firesteel.deploy.protocol.WorkerDescription;
import dev.firesteel.rpc.RpcEnv;
import java.io.IOException;
import java.util.Optional;

/** Asks the Masters on the port that applications use. */
final class RpcClient implements SubmissionClient {
  private final MasterAddresses masters;
  private final RpcEnv rpcEnv;

  RpcClient(MasterAddresses masters, Settings settings, SecurityManager security) {
    this.masters = masters;
    this.rpcEnv = RpcEnv.create("driverClient", Hosts.LOOPBACK, 0, settings, security, true);
  }

  @Override
  public Answer submit(DriverDescription driver) throws IOException {
    return answer(ask(new SubmitDriver(driver)));
  }

  @Override
  public Answer status(String id) throws IOException {
    Outcome outcome = ask(new DriverStatusRequest(id));
    return answer(outcome, outcome.driver().map(DriverSummary::note).orElse(outcome.message()));
  }

  @Override
  public Answer kill(String id) throws IOException {
    return answer(ask(new KillDriver(id)));
  }

  @Override
  public void close() {
    rpcEnv.shutdown();
  }

  private Outcome ask(MasterMessage.Action action) throws IOException {
    try {
      return masters.askLeader(rpcEnv, action);
    } catch (InterruptedException e) {
      throw SubmissionClient.interrupted();
    }
  }

  private static Answer answer(Outcome outcome) {
    return answer(outcome, outcome.message());
  }

  private static Answer answer(Outcome outcome, String message) {
    Optional<DriverSummary> driver = outcome.driver();
    return new Answer(
        outcome.success(),
        message,
        driver.map(DriverSummary::id).orElse(""),
        driver.map(DriverSummary::state),
        driver.flatMap(DriverSummary::worker).map(WorkerDescription::id).orElse(""));
  }
}
