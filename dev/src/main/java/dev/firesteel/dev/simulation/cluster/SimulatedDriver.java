package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.client.ApplicationCommand;
import dev.firesteel.deploy.client.ApplicationCommand.Admit;
import dev.firesteel.deploy.client.ApplicationCommand.Fail;
import dev.firesteel.deploy.client.ApplicationCommand.RemoveExecutor;
import dev.firesteel.deploy.client.ApplicationCommand.TellMaster;
import dev.firesteel.deploy.client.ApplicationState;
import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.ApplicationMessage;
import java.util.BitSet;
import java.util.List;

/** One driver process, and the executors that its scheduler would use. */
final class SimulatedDriver implements Client {
  final ApplicationDescription description;
  private final World world;
  private final Admissions admissions;
  private final ApplicationState state;
  private final Link link;
  private final BitSet used = new BitSet();
  private final BitSet removed = new BitSet();
  private String id = "";
  private String ending = "";

  SimulatedDriver(
      ApplicationDescription description,
      SimulatedMaster master,
      World world,
      Admissions admissions,
      Settings settings) {
    this.description = description;
    this.world = world;
    this.admissions = admissions;
    this.state = new ApplicationState(description, settings);
    this.link = master.accept(this);
    carryOut(state.connectedToMaster(world.now()));
  }

  void tick() {
    carryOut(state.tick(world.now()));
  }

  @Override
  public void receive(Object message, Link from) {
    carryOut(state.receive((ApplicationMessage) message, world.now()));
  }

  @Override
  public void disconnected(Link from) {
    carryOut(state.disconnectedFromMaster(world.now()));
  }

  void executorConnected(int executor) {
    used.set(executor, !removed.get(executor));
    carryOut(state.executorConnected(executor, world.now()));
  }

  void executorDisconnected(int executor) {
    used.clear(executor);
    state.executorDisconnected(executor);
  }

  void abandon(int executor) {
    used.clear(executor);
    carryOut(state.abandon(executor, world.now()));
  }

  void finish() {
    carryOut(state.stop());
    end("finished");
  }

  void end(String how) {
    ending = how;
    link.cut();
  }

  String id() {
    return id;
  }

  String ending() {
    return ending;
  }

  boolean isAlive() {
    return ending.isEmpty();
  }

  boolean isRegistered() {
    return isAlive() && !id.isEmpty() && link.isOpen();
  }

  boolean uses(int executor) {
    return isAlive() && used.get(executor);
  }

  private void carryOut(List<ApplicationCommand> commands) {
    if (!isAlive()) {
      return;
    }
    for (ApplicationCommand command : commands) {
      if (command instanceof TellMaster tell) {
        link.toMaster(tell.message());
      } else if (command instanceof Admit admit) {
        id = admit.applicationId();
        world.after(world.between(1, world.mishap(20) ? 5_000 : 10), this::admitAndAsk);
      } else if (command instanceof RemoveExecutor remove) {
        remove(remove.loss().executor());
      } else if (command instanceof Fail fail) {
        end(fail.reason());
      }
    }
  }

  private void admitAndAsk() {
    admissions.admit(id, this);
    carryOut(state.requestExecutors(world.now()));
  }

  private void remove(int executor) {
    if (removed.get(executor)) {
      throw new AssertionError(id + " was told twice that executor " + executor + " is lost");
    }
    removed.set(executor);
    used.clear(executor);
  }
}
