package dev.firesteel.deploy;

import static dev.firesteel.deploy.Executors.inTask;
import static dev.firesteel.deploy.Executors.patiently;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.deploy.TestCluster.Daemon;
import dev.firesteel.deploy.master.Master;
import dev.firesteel.deploy.protocol.MasterMessage.KillApplication;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerStatus;
import dev.firesteel.deploy.protocol.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedClusterTest {
  @TempDir Path folder;
  private TestCluster cluster;
  private Master master;

  @BeforeEach
  void startMaster() {
    cluster = new TestCluster(folder);
    master = cluster.master();
  }

  @AfterEach
  void stopAll() throws Exception {
    cluster.close();
  }

  @Test
  void twoApplicationsRunSideBySideEachWithItsOwnGpu() throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("find gpus.sh"),
            "#!/bin/sh\necho '{\"name\":\"gpu\",\"addresses\":[\"4\",\"5\"]}'\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    cluster.settings.put("spark.worker.resource.gpu.amount", "2");
    cluster.settings.put("spark.worker.resource.gpu.discoveryScript", script.toString());
    cluster.worker(4);
    String[] oneGpu = {
      "spark.cores.max",
      "1",
      "spark.executor.resource.gpu.amount",
      "1",
      "spark.task.resource.gpu.amount",
      "1"
    };
    List<JavaSparkContext> both = List.of(cluster.context(oneGpu), cluster.context(oneGpu));

    assertThat(both)
        .map(
            context ->
                inTask(
                    context,
                    () -> List.of(TaskContext.get().resourcesJMap().get("gpu").addresses())))
        .containsExactly(List.of("4"), List.of("5"));
    assertThat(master.snapshot().workers().get(0).used())
        .isEqualTo(new Resources(2, 400, Map.of("gpu", List.of("4", "5"))));
  }

  @Test
  @Tag("slow")
  void dynamicAllocationGrowsAndShrinksAndTheFolderIsCleanedUp() throws Exception {
    cluster.settings.put("spark.worker.cleanup.interval", "200ms");
    cluster.settings.put("spark.worker.cleanup.appDataTtl", "1s");
    cluster.worker(3);
    JavaSparkContext context =
        cluster.context(
            "spark.dynamicAllocation.enabled",
            "true",
            "spark.dynamicAllocation.executorIdleTimeout",
            "1s",
            "spark.dynamicAllocation.schedulerBacklogTimeout",
            "100ms");
    assertThat(coresInUse()).isZero();

    List<Long> executors = Executors.meet(context, 2, folder);
    assertThat(executors).doesNotHaveDuplicates();
    patiently()
        .until(() -> coresInUse() == 0 && executors.stream().noneMatch(Executors::isRunning));
    patiently().until(() -> folder.resolve("work").toFile().list().length == 0);

    assertThat(Executors.shuffledSum(context)).isEqualTo(10);
  }

  @Test
  @Tag("slow")
  void sigtermLetsRunningTasksFinishAndSendsNewOnesElsewhere() throws Exception {
    Daemon leaving = cluster.workerProcess(1);
    JavaSparkContext context =
        cluster.context("spark.cores.max", "1", "spark.task.maxFailures", "1");
    GatedJob job = new GatedJob(context, folder);
    long first = job.reducers().get(0);
    cluster.worker(1);

    leaving.process().destroy();
    patiently().until(() -> job.reducers().size() == 2);
    assertThat(leaving.process().isAlive()).isTrue();
    assertThat(master.snapshot().workers().get(0).state()).isEqualTo(WorkerStatus.DECOMMISSIONED);

    assertThat(job.finish()).isEqualTo(GatedJob.RIGHT_SUM);
    assertThat(leaving.process().waitFor(40, SECONDS)).as("ends before its deadline").isTrue();
    assertThat(job.reducers()).hasSize(2).containsOnlyOnce(first);
    assertThat(Executors.isRunning(first)).isFalse();
  }

  @Test
  @Tag("slow")
  void aTaskThatOutlastsTheDrainRunsAgainAndIsNotBlamed() throws Exception {
    cluster.settings.put("spark.firesteel.worker.drainTimeout", "1s");
    Daemon leaving = cluster.workerProcess(1);
    GatedJob job = new GatedJob(cluster.context("spark.task.maxFailures", "1"), folder);

    leaving.process().destroy();
    leaving.process().waitFor();
    cluster.worker(1);

    assertThat(job.finish()).isEqualTo(GatedJob.RIGHT_SUM);
  }

  @Test
  void aKilledApplicationIsToldSo() throws Exception {
    JavaSparkContext context = cluster.context();

    cluster.ask(new KillApplication(context.sc().applicationId()));

    assertThatThrownBy(() -> Executors.shuffledSum(context))
        .hasMessageContaining("killed this application");
  }

  @Test
  void aLocalClusterRefusesAtOnceAGpuThatItsWorkersLack() {
    cluster.url = "local-cluster[1,1,512]";

    assertThatThrownBy(
            () ->
                cluster.context(
                    "spark.executor.resource.gpu.amount",
                    "1",
                    "spark.task.resource.gpu.amount",
                    "1"))
        .hasMessageContainingAll("1 gpu", "spark.worker.resourcesFile");
  }

  private int coresInUse() {
    return master.snapshot().workers().get(0).used().cores();
  }
}
