package dev.firesteel.deploy.worker;

import dev.firesteel.common.Clock;
import dev.firesteel.deploy.daemon.AwakeTime;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.daemon.MasterLinks;
import dev.firesteel.deploy.daemon.Ticker;
import dev.firesteel.deploy.protocol.ProcessExit;
import dev.firesteel.deploy.protocol.Timeouts;
import dev.firesteel.deploy.protocol.WorkerMessage;
import dev.firesteel.deploy.protocol.WorkerMessage.Assignment;
import dev.firesteel.deploy.protocol.WorkerMessage.LogFileRequest;
import dev.firesteel.deploy.protocol.WorkerMessage.WorkerSnapshotRequest;
import dev.firesteel.deploy.worker.WorkerCommand.Drained;
import dev.firesteel.deploy.worker.WorkerCommand.Kill;
import dev.firesteel.deploy.worker.WorkerCommand.Launch;
import dev.firesteel.deploy.worker.WorkerCommand.Reconnect;
import dev.firesteel.deploy.worker.WorkerCommand.TellMaster;
import dev.firesteel.network.AuthenticationException;
import dev.firesteel.rpc.Peer;
import dev.firesteel.rpc.RpcCallContext;
import dev.firesteel.rpc.RpcEndpoint;
import dev.firesteel.rpc.RpcEnv;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Feeds messages, exits and ticks to the {@link WorkerState}, one at a time, and does what it says.
 * Nothing that holds the lock waits for a process or a socket.
 */
final class WorkerEndpoint implements RpcEndpoint<WorkerMessage>, MasterLinks.Owner {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

  final CompletableFuture<Void> registration = new CompletableFuture<>();
  final CompletableFuture<AuthenticationException> refusal = new CompletableFuture<>();
  final CompletableFuture<Boolean> firstDialEnded = new CompletableFuture<>();
  private final CompletableFuture<Void> drained = new CompletableFuture<>();
  private final MasterAddresses addresses;
  private final MasterLinks masters;
  private final WorkerState state;
  private final ProcessLauncher launcher;
  private final WorkFolder folder;
  private final AwakeTime time;
  private final Ticker ticker = new Ticker("worker-ticker", this::tick);
  private Optional<String> webUiUrl = Optional.empty();
  private boolean complained;
  private boolean stopped;

  WorkerEndpoint(
      RpcEnv rpcEnv,
      MasterAddresses addresses,
      WorkerState state,
      ProcessLauncher launcher,
      WorkFolder folder,
      Clock clock) {
    this.addresses = addresses;
    this.masters = new MasterLinks(rpcEnv, addresses, this);
    this.state = state;
    this.launcher = launcher;
    this.folder = folder;
    this.time = new AwakeTime(clock);
  }

  @Override
  public void onStart() {
    tick();
    ticker.start();
  }

  @Override
  public synchronized void receive(WorkerMessage message, RpcCallContext call) {
    if (message instanceof WorkerSnapshotRequest request) {
      call.reply(request, state.snapshot(masterUrl()));
    } else if (message instanceof LogFileRequest request) {
      call.reply(request, folder.logFile(request).map(Path::toString));
    } else if (message instanceof Assignment assignment) {
      masters.placeOf(call.sender()).ifPresent(master -> receive(assignment, master));
    } else {
      throw new IllegalStateException("Nothing handles " + message.getClass() + ".");
    }
  }

  @Override
  public synchronized void onDisconnected(Peer peer) {
    for (int master : masters.disconnected(peer)) {
      state.disconnected(master);
    }
  }

  @Override
  public void connectedToMaster() {
    complained = false;
    firstDialEnded.complete(true);
    carryOut(state.connected(time.millis()));
  }

  @Override
  public void noMasterAnswers(IOException why, boolean noneRuns) {
    if (noneRuns) {
      state.noMasterRuns(time.millis());
    }
    if (why instanceof AuthenticationException wrongSecret && !registration.isDone()) {
      masters.stopDialling();
      registration.completeExceptionally(wrongSecret);
      refusal.complete(wrongSecret);
    } else if (!complained) {
      complained = true;
      LOG.warn("No Master at {}; will keep trying. {}", masters, why.getMessage());
    }
    firstDialEnded.complete(true);
  }

  @Override
  public void onStop() {
    beginToStop();
    ticker.stop();
    launcher.awaitAll();
    folder.awaitCleaning();
  }

  synchronized void servingWebUiAt(String url) {
    webUiUrl = Optional.of(url);
    carryOut(state.servingWebUiAt(url, time.millis()));
  }

  /** Completes when the Worker is to stop. */
  synchronized CompletableFuture<Void> drain() {
    if (!state.busyOwners().isEmpty()) {
      LOG.info(
          "Draining: this Worker stops when its tasks and drivers are done, or after {}.",
          WorkerState.DRAIN_TIMEOUT);
    }
    carryOut(state.drain(time.millis()));
    return drained.copy();
  }

  synchronized void beginToStop() {
    stopped = true;
    masters.stopDialling();
    launcher.killAll();
    drained.complete(null);
  }

  private void receive(Assignment assignment, int master) {
    OptionalInt before = state.master();
    carryOut(state.receive(assignment, master, time.millis()));
    if (!before.equals(state.master())) {
      LOG.info("Following the Master at {}.", addresses.urlOf(master));
      registration.complete(null);
    }
  }

  private Optional<String> masterUrl() {
    OptionalInt master = state.master();
    return master.isPresent() ? Optional.of(addresses.urlOf(master.getAsInt())) : Optional.empty();
  }

  private synchronized void tick() {
    long now = time.millis();
    carryOut(state.tick(now));
    masters.dial();
    if (folder.isDueForCleaning(now)) {
      folder.cleanInBackground(state.busyOwners(), now);
    }
  }

  private synchronized void exited(ProcessExit exit) {
    carryOut(state.exited(exit, time.millis()));
  }

  private void carryOut(List<WorkerCommand> commands) {
    if (stopped) {
      return;
    }
    for (WorkerCommand command : commands) {
      if (command instanceof Launch launch) {
        launcher.launch(launch.process(), webUiUrl, this::exited);
      } else if (command instanceof Kill kill) {
        launcher.kill(kill.process());
      } else if (command instanceof TellMaster tell) {
        masters.send(tell.master(), tell.message());
      } else if (command instanceof Drained) {
        drained.complete(null);
      } else if (command instanceof Reconnect) {
        LOG.warn(
            "No Master has been heard for {}. Looking for one at {}.",
            Timeouts.WORKER_TIMEOUT,
            masters);
        masters.hangUp();
      } else {
        throw new IllegalStateException("Nothing handles " + command.getClass() + ".");
      }
    }
  }
}
