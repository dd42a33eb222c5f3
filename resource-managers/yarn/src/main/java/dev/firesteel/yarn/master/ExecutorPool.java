package dev.firesteel.yarn.master;

import dev.firesteel.common.Clock;
import dev.firesteel.common.Threads;
import dev.firesteel.rpc.RpcEndpointRef;
import dev.firesteel.yarn.launch.ApplicationMasterMessage;
import dev.firesteel.yarn.launch.DriverNotice;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;
import org.apache.hadoop.yarn.client.api.NMClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out an {@link Allocation}'s commands. It belongs to the ApplicationMaster's thread. */
final class ExecutorPool {
  private static final Logger LOG = LoggerFactory.getLogger(ExecutorPool.class);

  /** A NodeManager that is down keeps a thread waiting for minutes. */
  private static final int LAUNCHER_THREADS = 25;

  /**
   * What the pool needs of its ApplicationMaster.
   *
   * @param thread runs an event on the ApplicationMaster's thread
   */
  record Owner(
      Configuration configuration,
      AMRMClient<ContainerRequest> resourceManager,
      Executor thread,
      Consumer<Outcome> finish) {}

  private final Owner owner;
  private final Allocation allocation;
  private final ExecutorContainers containers;
  private final RpcEndpointRef<DriverNotice> driver;
  private final Clock clock = Clock.system();
  private final NMClient nodes = NMClient.createNMClient();
  private final Executor launchers =
      Executors.newFixedThreadPool(
          LAUNCHER_THREADS, Threads.factory("firesteel-container-launcher"));

  /** Apart from the launchers, so that a crashed node holds up no replacement. */
  private final Executor askers =
      Executors.newFixedThreadPool(LAUNCHER_THREADS, Threads.factory("firesteel-node-asker"));

  private final Deque<ContainerRequest> openRequests = new ArrayDeque<>();
  private final Map<String, Container> held = new HashMap<>();
  private final boolean nodeNamesHavePorts;
  private Set<String> blacklist = Set.of();

  ExecutorPool(
      Owner owner,
      Allocation allocation,
      ExecutorContainers containers,
      RpcEndpointRef<DriverNotice> driver) {
    this.owner = owner;
    this.allocation = allocation;
    this.containers = containers;
    this.driver = driver;
    nodeNamesHavePorts =
        owner
            .configuration()
            .getBoolean(
                YarnConfiguration.RM_SCHEDULER_INCLUDE_PORT_IN_NODE_NAME,
                YarnConfiguration.DEFAULT_RM_SCHEDULER_USE_PORT_FOR_NODE_NAME);
    nodes.init(owner.configuration());
    nodes.start();
  }

  void receive(ApplicationMasterMessage message) {
    if (message instanceof ApplicationMasterMessage.Want want) {
      allocation.want(want.executors());
    } else if (message instanceof ApplicationMasterMessage.Release release) {
      carryOut(allocation.release(release.executorId()));
    } else if (message instanceof ApplicationMasterMessage.Abandon abandon) {
      allocation.abandon(abandon.executorId(), now());
    } else if (message instanceof ApplicationMasterMessage.Registered registered) {
      allocation.registered(registered.executorId());
    } else if (message instanceof ApplicationMasterMessage.Stop) {
      carryOut(allocation.releaseAll());
    } else {
      throw new IllegalStateException("Nothing handles " + message.getClass() + ".");
    }
  }

  boolean expectsNews() {
    return allocation.expectsNews();
  }

  void heartbeat() throws IOException, YarnException {
    carryOut(allocation.tick(owner.resourceManager().getClusterNodeCount(), now()));
    updateBlacklist();
    while (openRequests.size() < allocation.missing()) {
      openRequests.add(containers.newRequest());
      owner.resourceManager().addContainerRequest(openRequests.getLast());
    }
    while (openRequests.size() > allocation.missing()) {
      closeRequest();
    }
    AllocateResponse news = owner.resourceManager().allocate(0);
    for (Container container : news.getAllocatedContainers()) {
      // The client would otherwise ask for it again.
      closeRequest();
      held.put(container.getId().toString(), container);
      NodeId node = container.getNodeId();
      carryOut(
          allocation.granted(
              container.getId().toString(), nodeNamesHavePorts ? node.toString() : node.getHost()));
    }
    for (ContainerStatus status : news.getCompletedContainersStatuses()) {
      held.remove(status.getContainerId().toString());
      carryOut(
          allocation.ended(
              status.getContainerId().toString(), ExitStatuses.explain(status), now()));
    }
  }

  private void updateBlacklist() {
    Set<String> avoided = allocation.avoidedNodes();
    if (!avoided.equals(blacklist)) {
      LOG.warn("The nodes that get no new executor are now {}.", avoided);
      // The client changes the lists that it is given.
      List<String> removals = new ArrayList<>(blacklist);
      removals.removeAll(avoided);
      owner.resourceManager().updateBlacklist(new ArrayList<>(avoided), removals);
      blacklist = avoided;
    }
  }

  private void closeRequest() {
    if (!openRequests.isEmpty()) {
      owner.resourceManager().removeContainerRequest(openRequests.remove());
    }
  }

  private void carryOut(List<Allocation.Command> commands) {
    for (Allocation.Command command : commands) {
      if (command instanceof Allocation.Launch launch) {
        Container container = Objects.requireNonNull(held.get(launch.container()));
        launchers.execute(() -> launch(container, launch.executorId()));
      } else if (command instanceof Allocation.HandBack surplus) {
        owner
            .resourceManager()
            .releaseAssignedContainer(ContainerId.fromString(surplus.container()));
      } else if (command instanceof Allocation.AskNode ask) {
        Container container = Objects.requireNonNull(held.get(ask.container()));
        askers.execute(() -> askNode(container));
      } else if (command instanceof Allocation.TellLost lost) {
        LOG.warn("Executor {} has ended. {}", lost.executorId(), lost.reason());
        driver.send(
            new DriverNotice.ExecutorLost(lost.executorId(), lost.reason(), lost.causedByApp()));
      } else if (command instanceof Allocation.Fail fail) {
        owner.finish().accept(Outcome.failure(fail.reason()));
      } else {
        throw new IllegalStateException("Nothing handles " + command.getClass() + ".");
      }
    }
  }

  private void launch(Container container, String executorId) {
    LOG.info(
        "Starting executor {} in {} on {}.", executorId, container.getId(), container.getNodeId());
    try {
      nodes.startContainer(container, containers.launchContext(container, executorId));
    } catch (IOException | YarnException | RuntimeException e) {
      String reason = "could not be started on " + container.getNodeId() + ": " + e;
      if (e instanceof SocketException
          || e instanceof InterruptedIOException
          || e instanceof UnknownHostException) {
        owner
            .thread()
            .execute(
                () ->
                    carryOut(
                        allocation.nodeUnreachable(container.getId().toString(), reason, now())));
      } else {
        giveUp(container, new ContainerExit(reason, true));
      }
    }
  }

  private void askNode(Container container) {
    try {
      ContainerStatus status = nodes.getContainerStatus(container.getId(), container.getNodeId());
      giveUp(
          container,
          status.getState() == ContainerState.COMPLETE
              ? ExitStatuses.explain(status)
              : new ContainerExit("stopped answering the driver.", true));
    } catch (IOException | YarnException | RuntimeException e) {
      // A NodeManager that has restarted no longer knows the container.
      giveUp(
          container, new ContainerExit("was lost with " + container.getNodeId() + ": " + e, false));
    }
  }

  /** From any thread. */
  private void giveUp(Container container, ContainerExit exit) {
    owner
        .thread()
        .execute(() -> carryOut(allocation.giveUp(container.getId().toString(), exit, now())));
  }

  private long now() {
    return clock.nanos() / 1_000_000;
  }
}
