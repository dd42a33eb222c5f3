package dev.firesteel.yarn.master;

import dev.firesteel.common.Clock;
import dev.firesteel.common.Threads;
import dev.firesteel.rpc.RpcEndpointRef;
import dev.firesteel.yarn.launch.DriverNotice;
import dev.firesteel.yarn.launch.MasterMessage;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;
import org.apache.hadoop.yarn.client.api.NMClient;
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
  private final Deque<ContainerRequest> openRequests = new ArrayDeque<>();
  private final Map<String, Container> justGranted = new HashMap<>();

  ExecutorPool(
      Owner owner,
      Allocation allocation,
      ExecutorContainers containers,
      RpcEndpointRef<DriverNotice> driver) {
    this.owner = owner;
    this.allocation = allocation;
    this.containers = containers;
    this.driver = driver;
    nodes.init(owner.configuration());
    nodes.start();
  }

  void receive(MasterMessage message) {
    if (message instanceof MasterMessage.Want want) {
      allocation.want(want.executors());
    } else if (message instanceof MasterMessage.Release release) {
      carryOut(allocation.release(release.executorId()));
    } else if (message instanceof MasterMessage.Abandon abandon) {
      allocation.abandon(abandon.executorId(), now());
    } else {
      carryOut(allocation.releaseAll());
    }
  }

  boolean expectsNews() {
    return allocation.expectsNews();
  }

  void heartbeat() throws IOException, YarnException {
    carryOut(allocation.tick(now()));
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
      justGranted.put(container.getId().toString(), container);
      carryOut(allocation.granted(container.getId().toString()));
    }
    justGranted.clear();
    for (ContainerStatus status : news.getCompletedContainersStatuses()) {
      ContainerExit exit =
          ContainerExit.of(status.getExitStatus(), Objects.toString(status.getDiagnostics(), ""));
      carryOut(allocation.ended(status.getContainerId().toString(), exit, now()));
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
        Container container = Objects.requireNonNull(justGranted.get(launch.container()));
        launchers.execute(() -> launch(container, launch.executorId()));
      } else if (command instanceof Allocation.HandBack surplus) {
        owner
            .resourceManager()
            .releaseAssignedContainer(ContainerId.fromString(surplus.container()));
      } else if (command instanceof Allocation.Tell tell) {
        LOG.warn("Executor {} has ended. {}", tell.notice().executorId(), tell.notice().reason());
        driver.send(tell.notice());
      } else {
        owner.finish().accept(Outcome.failure(((Allocation.Fail) command).reason()));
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
      owner
          .thread()
          .execute(() -> carryOut(allocation.spoiled(container.getId().toString(), reason, now())));
    }
  }

  private long now() {
    return clock.nanos() / 1_000_000;
  }
}
