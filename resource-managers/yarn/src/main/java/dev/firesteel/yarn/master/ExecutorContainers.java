package dev.firesteel.yarn.master;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ExecutorCommand;
import dev.firesteel.deploy.client.ExecutorSettings;
import dev.firesteel.deploy.jvm.JvmFlags;
import dev.firesteel.deploy.protocol.LaunchOptions;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.yarn.launch.ApplicationPlan;
import dev.firesteel.yarn.launch.ContainerJvm;
import dev.firesteel.yarn.launch.ContainerSize;
import dev.firesteel.yarn.launch.Handover;
import dev.firesteel.yarn.launch.MasterMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** What to ask YARN for, and what to start in it, to get one of a context's executors. */
final class ExecutorContainers {
  private final ApplicationPlan plan;
  private final LaunchOptions launch;
  private final ContainerSize size;
  private final Resource resource;
  private final Handover handover;
  private final String logScheme;

  /** Throws if they would be above the largest container. */
  ExecutorContainers(
      ApplicationPlan plan,
      MasterMessage.Start start,
      Resource largest,
      String applicationSecret,
      Configuration configuration) {
    Settings settings = Settings.of(start.settings());
    this.plan = plan;
    launch = ExecutorSettings.of(settings).launchOptions(start.driver());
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
    List<String> options =
        new ArrayList<>(
            JvmFlags.forExecutor(
                new Resources(size.cores(), size.heapMiB()),
                String.join(" ", launch.javaOptions())));
    for (String option : launch.javaOptions()) {
      options.add(option.replace("{{APP_ID}}", appId).replace("{{EXECUTOR_ID}}", executorId));
    }
    List<String> classPath = new ArrayList<>(launch.classPath());
    classPath.addAll(plan.classPath());
    ExecutorCommand command =
        new ExecutorCommand(
            launch.driver(),
            appId,
            executorId,
            container.getNodeId().getHost(),
            size.cores(),
            launch.rpcFactory(),
            Map.of());
    return new ContainerJvm(
            options,
            classPath,
            ExecutorMain.class.getName(),
            command.arguments(),
            environment(container))
        .toLaunchContext(plan.user(), plan.files(), handover);
  }

  private Map<String, String> environment(Container container) {
    Map<String, String> environment = new HashMap<>(launch.environment());
    if (!launch.libraryPath().isEmpty()) {
      environment.merge("LD_LIBRARY_PATH", launch.libraryPath(), (old, extra) -> extra + ":" + old);
    }
    String logs =
        logScheme
            + container.getNodeHttpAddress()
            + "/node/containerlogs/"
            + container.getId()
            + "/"
            + plan.user();
    environment.put("SPARK_LOG_URL_STDOUT", logs + "/stdout?start=-4096");
    environment.put("SPARK_LOG_URL_STDERR", logs + "/stderr?start=-4096");
    return environment;
  }
}
