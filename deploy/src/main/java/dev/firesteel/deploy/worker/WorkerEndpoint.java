package dev.firesteel.deploy.worker;

import dev.firesteel.common.Clock;
import dev.firesteel.deploy.daemon.AwakeTime;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.daemon.Ticker;
import dev.firesteel.deploy.protocol.ExecutorExit;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.WorkerMessage;
import dev.firesteel.deploy.protocol.WorkerMessage.Assignment;
import dev.firesteel.deploy.worker.WorkerCommand.Kill;
import dev.firesteel.deploy.worker.WorkerCommand.Launch;
import dev.firesteel.deploy.worker.WorkerCommand.TellMaster;
import dev.firesteel.network.AuthenticationException;
import dev.firesteel.rpc.Peer;
import dev.firesteel.rpc.RpcCallContext;
import dev.firesteel.rpc.RpcEndpoint;
import dev.firesteel.rpc.RpcEndpointRef;
import dev.firesteel.rpc.RpcEnv;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Feeds messages, exits and ticks to the {@link WorkerState}, one at a time, and does what it says.
 * Nothing that holds the lock waits for a process or a socket.
 */
final class WorkerEndpoint implements RpcEndpoint<WorkerMessage> {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
  private static final long SEARCH_AGAIN_MILLIS = 1_000;

  final CompletableFuture<Void> registration = new CompletableFuture<>();
  final CompletableFuture<AuthenticationException> refusal = new CompletableFuture<>();
  private final RpcEnv rpcEnv;
  private final MasterAddresses masters;
  private final WorkerState state;
  private final ExecutorLauncher launcher;
  private final AwakeTime time;
  private final Ticker ticker = new Ticker("worker-ticker", this::tick);
  private @Nullable RpcEndpointRef<MasterMessage> master;
  private long nextSearch;
  private boolean complained;
  private boolean stopped;

  WorkerEndpoint(
      RpcEnv rpcEnv,
      MasterAddresses masters,
      WorkerState state,
      ExecutorLauncher launcher,
      Clock clock) {
    this.rpcEnv = rpcEnv;
    this.masters = masters;
    this.state = state;
    this.launcher = launcher;
    this.time = new AwakeTime(clock);
  }

  @Override
  public void onStart() {
    tick();
    ticker.start();
  }

  @Override
  public synchronized void receive(WorkerMessage message, RpcCallContext call) {
    if (isMaster(call.sender())) {
      registration.complete(null);
      carryOut(state.receive((Assignment) message, time.millis()));
    }
  }

  @Override
  public synchronized void onDisconnected(Peer peer) {
    if (isMaster(peer)) {
      master = null;
      state.disconnected();
    }
  }

  @Override
  public void onStop() {
    beginToStop();
    ticker.stop();
    launcher.awaitAll();
  }

  synchronized void beginToStop() {
    stopped = true;
    launcher.killAll();
  }

  private boolean isMaster(Peer peer) {
    return master != null && master.peer() == peer;
  }

  private synchronized void tick() {
    long now = time.millis();
    carryOut(state.tick(now));
    if (master == null && now >= nextSearch && !stopped && !refusal.isDone()) {
      nextSearch = now + MasterAddresses.PATIENCE.toMillis();
      masters.connect(rpcEnv).whenComplete(this::searchEnded);
    }
  }

  private synchronized void searchEnded(
      RpcEndpointRef<MasterMessage> found, @Nullable Throwable failure) {
    if (stopped || master != null) {
      return;
    }
    nextSearch = time.millis() + SEARCH_AGAIN_MILLIS;
    if (failure == null) {
      master = found;
      complained = false;
      carryOut(state.connected(time.millis()));
    } else if (failure instanceof AuthenticationException wrongSecret && !registration.isDone()) {
      registration.completeExceptionally(wrongSecret);
      refusal.complete(wrongSecret);
    } else if (!complained) {
      complained = true;
      LOG.warn("No Master at {}; will keep trying. {}", masters, failure.getMessage());
    }
  }

  private synchronized void exited(ExecutorExit exit) {
    carryOut(state.exited(exit, time.millis()));
  }

  private void carryOut(List<WorkerCommand> commands) {
    if (stopped) {
      return;
    }
    for (WorkerCommand command : commands) {
      if (command instanceof Launch launch) {
        launcher.launch(launch.executor(), this::exited);
      } else if (command instanceof Kill kill) {
        launcher.kill(kill.executor());
      } else if (master != null && command instanceof TellMaster tell) {
        master.send(tell.message());
      } else if (master != null) {
        LOG.warn("The Master has gone silent. Looking for one at {}.", masters);
        master.peer().disconnect();
        master = null;
      }
    }
  }
}
