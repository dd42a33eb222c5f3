package dev.firesteel.yarn.master;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ExecutorCommand;
import dev.firesteel.core.cluster.jvm.DefaultFlags;
import dev.firesteel.core.cluster.jvm.ExecutorJvm;
import dev.firesteel.core.cluster.jvm.JvmCommand;
import dev.firesteel.hadoop.security.DelegationTokens;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEnv;
import dev.firesteel.yarn.launch.ApplicationMasterMessage;
import dev.firesteel.yarn.launch.ApplicationPlan;
import dev.firesteel.yarn.launch.ContainerLaunch;
import dev.firesteel.yarn.launch.ContainerSize;
import dev.firesteel.yarn.launch.Handover;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** What to ask YARN for, and what to start in it, to get one of a context's executors. */
final class ExecutorContainers {
  private final ApplicationPlan plan;
  private final ExecutorJvm asked;
  private final RpcAddress driver;
  private final String rpcFactory;
  private final ContainerSize size;
  private final Resource resource;
  private final Handover handover;
  private final String logScheme;

  /** Throws if they would be above the largest container. */
  ExecutorContainers(
      ApplicationPlan plan,
      ApplicationMasterMessage.Start start,
      Resource largest,
      String applicationSecret,
      Configuration configuration) {
    Settings settings = Settings.of(start.settings());
    this.plan = plan;
    asked = ExecutorJvm.of(settings);
    driver = start.driver();
    rpcFactory = settings.get(RpcEnv.FACTORY);
    size = ContainerSize.ofExecutor(settings);
    resource = size.within(largest);
    handover = new Handover.ToExecutor(applicationSecret);
    logScheme = YarnConfiguration.useHttps(configuration) ? "https://" : "http://";
  }

  ContainerRequest newRequest() {
    return new ContainerRequest(resource, null, null, Priority.newInstance(1));
  }

  ContainerLaunchContext launchContext(Container container, String executorId) throws IOException {
    String appId = container.getId().getApplicationAttemptId().getApplicationId().toString();
    String host = container.getNodeId().getHost();
    JvmCommand jvm =
        asked
            .command(
                new ExecutorCommand(driver, appId, executorId, host, size.cores(), rpcFactory),
                plan.classPath())
            .withMainClass(ExecutorMain.class.getName())
            .withVariables(logUrls(container));
    String usersOptions = jvm.allOptions(variablesOfNodes());
    jvm =
        jvm.withFlags(List.of(size.classSpaceFlag()))
            .withFlags(DefaultFlags.forExecutor(size.heapMiB(), size.cores(), usersOptions));
    // The node fetches the files and collects the logs with these.
    Credentials tokens = DelegationTokens.toPassOn(UserGroupInformation.getCurrentUser());
    return ContainerLaunch.of(jvm, plan.user(), plan.files(), handover, tokens);
  }

  /** What NodeManagers give every container, to judge by this one. */
  private Map<String, String> variablesOfNodes() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    variables.keySet().removeAll(plan.masterVariables().keySet());
    return variables;
  }

  private Map<String, String> logUrls(Container container) {
    String logs =
        logScheme
            + container.getNodeHttpAddress()
            + "/node/containerlogs/"
            + container.getId()
            + "/"
            + plan.user();
    return Map.of(
        "SPARK_LOG_URL_STDOUT",
        logs + "/stdout?start=-4096",
        "SPARK_LOG_URL_STDERR",
        logs + "/stderr?start=-4096");
  }
}
