package dev.firesteel.dev.manager;

import dev.firesteel.common.Folders;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.BackendContext;
import dev.firesteel.core.cluster.ClusterManager;
import dev.firesteel.core.cluster.CoarseGrainedSchedulerBackend;
import dev.firesteel.core.cluster.ExecutorCommand;
import dev.firesteel.core.cluster.SchedulerBackend;
import dev.firesteel.core.cluster.jvm.DefaultFlags;
import dev.firesteel.core.cluster.jvm.ExecutorJvm;
import dev.firesteel.core.cluster.jvm.JvmCommand;
import dev.firesteel.core.env.TaskResources;
import dev.firesteel.rpc.RpcEnv;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The smallest cluster manager: for the master {@code child://}, one executor at a time here. */
public final class ChildProcesses implements ClusterManager {
  @Override
  public String urlForms() {
    return "child://";
  }

  @Override
  public boolean accepts(String master) {
    return master.equals("child://");
  }

  @Override
  public void check(String master, Settings settings) {
    TaskResources.checkResourcesPerTask(settings, 1);
  }

  @Override
  public SchedulerBackend createBackend(String master, BackendContext context) {
    return new Backend(context);
  }

  private static final class Backend extends CoarseGrainedSchedulerBackend {
    private static final int MOST_EXECUTORS = 3;
    private static final int HEAP_MIB = 128;

    private final String appId = "child-" + System.currentTimeMillis();
    private final Path folder =
        Folders.createPrivate(Path.of(System.getProperty("java.io.tmpdir")), "child-");
    private final List<Process> executors = new ArrayList<>();
    private boolean isReleased;

    Backend(BackendContext context) {
      super(context);
    }

    @Override
    protected String registerApplication() {
      return appId;
    }

    @Override
    protected synchronized void requestExecutors() {
      String id = Integer.toString(executors.size());
      try {
        Process process = describe(id).start();
        executors.add(process);
        process
            .onExit()
            .thenRunAsync(() -> replace(id, "It exited with " + process.exitValue() + "."));
        String secret = context.env().securityManager().applicationSecret(appId);
        process.outputWriter().append(secret + "\n").flush();
      } catch (IOException e) {
        failApplication("Cannot start an executor: " + e);
      }
    }

    private ProcessBuilder describe(String id) {
      String transport = context.env().settings().get(RpcEnv.FACTORY);
      ExecutorCommand executor =
          new ExecutorCommand(
              driverAddress(), appId, id, driverAddress().host(), 1, transport, Map.of());
      JvmCommand jvm =
          ExecutorJvm.of(context.env().settings())
              .command(executor, List.of(System.getProperty("java.class.path")));
      Path own = Folders.createPrivate(folder, id);
      return jvm.withFlags(DefaultFlags.forExecutor(HEAP_MIB, 1, jvm.allOptions(System.getenv())))
          .toProcessBuilder()
          .directory(own.toFile())
          .redirectErrorStream(true)
          .redirectOutput(own.resolve("log").toFile());
    }

    private synchronized void replace(String id, String reason) {
      if (isReleased) {
        return;
      }
      removeExecutor(id, reason, true);
      if (executors.size() < MOST_EXECUTORS) {
        requestExecutors();
      } else {
        failApplication("Too many executors have ended. " + reason);
      }
    }

    @Override
    protected synchronized void killExecutor(String executorId) {
      executors.get(Integer.parseInt(executorId)).destroyForcibly();
    }

    @Override
    protected synchronized void releaseCluster() {
      isReleased = true;
      executors.forEach(process -> process.destroyForcibly().onExit().join());
      Folders.deleteRecursively(folder);
    }
  }
}
