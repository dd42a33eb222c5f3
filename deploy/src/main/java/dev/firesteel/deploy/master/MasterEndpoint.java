package dev.firesteel.deploy.master;

import dev.firesteel.common.Clock;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.daemon.AwakeTime;
import dev.firesteel.deploy.daemon.Ticker;
import dev.firesteel.deploy.master.MasterCommand.Log;
import dev.firesteel.deploy.master.MasterCommand.TellApplication;
import dev.firesteel.deploy.master.MasterCommand.TellWorker;
import dev.firesteel.deploy.protocol.ApplicationMessage;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.BoundPortsRequest;
import dev.firesteel.deploy.protocol.MasterMessage.BoundPortsResponse;
import dev.firesteel.deploy.protocol.WorkerMessage;
import dev.firesteel.rpc.Peer;
import dev.firesteel.rpc.RpcCallContext;
import dev.firesteel.rpc.RpcEndpoint;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Feeds messages and ticks to the {@link MasterState}, one at a time, and does what it says. */
final class MasterEndpoint implements RpcEndpoint<MasterMessage> {
  private static final Logger LOG = LoggerFactory.getLogger(Master.class);

  private final int port;
  private final MasterState<Peer> state;
  private final AwakeTime time;
  private final Ticker ticker = new Ticker("master-ticker", this::tick);

  MasterEndpoint(int port, Settings settings, Clock clock) {
    this.port = port;
    this.state = new MasterState<>(settings, clock.millis());
    this.time = new AwakeTime(clock);
  }

  @Override
  public void onStart() {
    ticker.start();
  }

  @Override
  public synchronized void receive(MasterMessage message, RpcCallContext call) {
    if (message instanceof BoundPortsRequest request) {
      call.reply(request, new BoundPortsResponse(port, Optional.empty(), Optional.empty()));
    } else {
      carryOut(state.receive(message, call.sender(), time.millis()));
    }
  }

  @Override
  public synchronized void onDisconnected(Peer peer) {
    carryOut(state.disconnected(peer, time.millis()));
  }

  @Override
  public void onStop() {
    ticker.stop();
  }

  private synchronized void tick() {
    carryOut(state.tick(time.millis()));
  }

  private static void carryOut(List<MasterCommand<Peer>> commands) {
    for (MasterCommand<Peer> command : commands) {
      if (command instanceof TellWorker<Peer> tell) {
        tell.link().endpoint(WorkerMessage.ENDPOINT, WorkerMessage.PROTOCOL).send(tell.message());
      } else if (command instanceof TellApplication<Peer> tell) {
        tell.link()
            .endpoint(ApplicationMessage.ENDPOINT, ApplicationMessage.PROTOCOL)
            .send(tell.message());
      } else if (command instanceof Log<Peer> log && log.warning()) {
        LOG.warn(log.text());
      } else if (command instanceof Log<Peer> log) {
        LOG.info(log.text());
      }
    }
  }
}
