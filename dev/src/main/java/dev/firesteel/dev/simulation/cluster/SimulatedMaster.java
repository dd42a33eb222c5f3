package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.master.MasterCommand;
import dev.firesteel.deploy.master.MasterCommand.TellApplication;
import dev.firesteel.deploy.master.MasterCommand.TellWorker;
import dev.firesteel.deploy.master.MasterState;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationStatus;
import dev.firesteel.deploy.protocol.ExecutorId;
import dev.firesteel.deploy.protocol.ExecutorLoss;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.WorkerMessage.Assignment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One Master process, and what it has booked, going only by the messages that it sends. */
final class SimulatedMaster {
  private final World world;
  private final long startedAt;
  private final MasterState<Link> state;
  private final List<Link> links = new ArrayList<>();
  private final Map<Client, List<ExecutorSpec>> assignments = new HashMap<>();
  private final Map<String, Map<ExecutorId, ExecutorSpec>> booked = new HashMap<>();
  private boolean alive = true;

  SimulatedMaster(World world, Settings settings) {
    this.world = world;
    this.startedAt = world.now();
    this.state = new MasterState<>(settings, startedAt);
  }

  Link accept(Client client) {
    Link link = new Link(world, client, this);
    links.add(link);
    return link;
  }

  void receive(MasterMessage message, Link link) {
    if (alive) {
      carryOut(state.receive(message, link, world.now() - startedAt));
    }
  }

  void disconnected(Link link) {
    if (alive) {
      carryOut(state.disconnected(link, world.now() - startedAt));
    }
  }

  void tick() {
    if (alive) {
      carryOut(state.tick(world.now() - startedAt));
    }
  }

  void crash() {
    alive = false;
    links.forEach(Link::cut);
  }

  boolean isAlive() {
    return alive;
  }

  List<Link> openLinks() {
    links.removeIf(link -> !link.isOpen());
    return links;
  }

  List<ExecutorSpec> assignmentOf(SimulatedWorker worker) {
    return assignments.getOrDefault(worker, List.of());
  }

  int coresBookedFor(String applicationId) {
    int cores = 0;
    for (ExecutorSpec executor : booked.getOrDefault(applicationId, Map.of()).values()) {
      cores += executor.resources().cores();
    }
    return cores;
  }

  private void carryOut(List<MasterCommand<Link>> commands) {
    for (MasterCommand<Link> command : commands) {
      if (command instanceof TellWorker<Link> tell) {
        List<ExecutorSpec> executors = ((Assignment) tell.message()).executors();
        assignments.put(tell.link().client(), executors);
        executors.forEach(spec -> bookingsOf(spec.id().applicationId()).put(spec.id(), spec));
        tell.link().toClient(tell.message());
      } else if (command instanceof TellApplication<Link> tell) {
        if (tell.message() instanceof ApplicationStatus status) {
          String id = status.applicationId();
          for (ExecutorLoss loss : status.losses()) {
            bookingsOf(id).remove(new ExecutorId(id, loss.executor()));
          }
        }
        tell.link().toClient(tell.message());
      }
    }
  }

  private Map<ExecutorId, ExecutorSpec> bookingsOf(String applicationId) {
    return booked.computeIfAbsent(applicationId, id -> new HashMap<>());
  }
}
