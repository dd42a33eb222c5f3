package dev.firesteel.kubernetes.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.kubernetes.check.CheckedNamespace.Run;
import dev.firesteel.kubernetes.check.programs.GatedWordCount;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * What dev/bin/check-kubernetes runs: the distribution against a real control plane. A task has one
 * attempt, so a job that ends well had no task charged.
 */
class KubernetesCheck {
  private static final String COUNTS = "{be=2, not=1, or=1, to=2}";
  private static final String CLUSTER = "--deploy-mode=cluster";
  private static final String IMPATIENT = "--conf=spark.kubernetes.allocation.executor.timeout=15s";

  private static KubernetesClient admin;
  private static StandInNode node;
  private static Path jar;

  private CheckedNamespace space;

  @BeforeAll
  static void startNode(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) {
    String kubeconfig =
        Objects.requireNonNull(System.getenv("CHECK_KUBECONFIG"), "Run dev/bin/check-kubernetes.");
    admin =
        new KubernetesClientBuilder()
            .withConfig(Config.fromKubeconfig(new File(kubeconfig)))
            .withHttpClientFactory(new JdkHttpClientFactory())
            .build();
    node = new StandInNode(admin, CheckedNamespace.DISTRIBUTION, folder);
    jar = folder.resolve("gated.jar");
    String classes = GatedWordCount.class.getPackageName().replace('.', '/');
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", "target/test-classes", classes);
  }

  @AfterAll
  static void stopNode() throws InterruptedException {
    node.close();
    admin.close();
  }

  @BeforeEach
  void makeNamespace(TestInfo test, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
      throws IOException {
    System.out.println("== " + test.getDisplayName());
    space = new CheckedNamespace(admin, "check-" + UUID.randomUUID(), folder);
  }

  @AfterEach
  void nothingIsLeft() {
    space.expectNothingLeft();
    System.out.println("   No pod, Secret, Service or ConfigMap is left.");
  }

  @Test
  void countsWordsInClientMode() throws Exception {
    wordCount("--deploy-mode=client").expectExit(0);
    assertThat(counted()).containsExactlyInAnyOrder("to\t2", "be\t2", "or\t1", "not\t1");
  }

  @Test
  void countsWordsInClusterMode() throws Exception {
    expect(wordCount(CLUSTER).expectExit(0), "exited with status 0");
    assertThat(counted()).containsExactlyInAnyOrder("to\t2", "be\t2", "or\t1", "not\t1");
    String id = space.name + ":" + space.pods("driver").get(0).getMetadata().getName();
    space.until(() -> space.objects().size() == 1);
    expect(space.submit(List.of("--status", id)).expectExit(0), "exited with status 0");
    expect(space.submit(List.of("--kill", id)).expectExit(0), "Deleted " + id);
    expect(space.submit(List.of("--status", id)).expectExit(1), "No driver's pod matches");
  }

  @Test
  void shipsLocalFilesSurvivesADeletedExecutorAndPassesOnTheExitCode() throws Exception {
    byte[] noise = new byte[2_500_000];
    new Random(1).nextBytes(noise);
    Path file = Files.write(space.shared.resolveSibling("big one.bin"), noise);
    String secret = "a-secret-that-no-pod-may-show";
    Run run =
        gated(
            List.of(CLUSTER, "--files=" + file, "--conf=spark.authenticate.secret=" + secret),
            "file",
            "exit",
            "$(HOSTNAME) é");
    Pod victim = space.awaitBusyExecutor();
    Pod driver = space.pods("driver").get(0);
    assertThat(victim.getMetadata().getOwnerReferences())
        .extracting(OwnerReference::getUid)
        .containsExactly(driver.getMetadata().getUid());
    assertThat(driver.toString() + victim).doesNotContain(secret);
    assertThat(victim.toString()).doesNotContain("serviceaccount");
    admin.resource(victim).withGracePeriod(2).delete();
    space.until(() -> space.attempts().size() == 3);
    space.touch("open");

    expect(run.expectExit(42), "exited with status 42");
    expect(
        Files.readString(node.logOf(driver.getMetadata().getName())),
        victim.getMetadata().getName() + " was deleted",
        COUNTS + " [file, exit, $(HOSTNAME) é]",
        "The file has 2500000 bytes");
    admin.resource(driver).delete();
  }

  @Test
  void anEvictedExecutorFinishesItsTaskAndIsReplaced() throws Exception {
    Run run = gated(List.of());
    Pod victim = space.awaitBusyExecutor();
    assertThat(admin.pods().resource(victim).evict()).isTrue();
    space.until(() -> run.output().contains("Executor 3 has started"));
    space.touch("open");

    expect(run.expectExit(0), "EvictionByEvictionAPI", COUNTS);
    assertThat(space.attempts()).hasSize(2);
  }

  @Test
  void preemptionAndEvictionUnderPressureCostNoAttempt() throws Exception {
    Path template = space.shared.resolveSibling("template.yaml");
    Files.writeString(template, "spec:\r\n  terminationGracePeriodSeconds: 2\r\n");
    Run run =
        gated(
            List.of(
                "--conf=spark.executor.maxNumFailures=1",
                "--conf=spark.kubernetes.executor.podTemplateFile=" + template));
    node.evictUnderPressure(space.awaitBusyExecutor());
    space.until(() -> space.attempts().size() == 3);
    space.apply(
        """
        {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: NAME}, value: 1000}
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: NAME, namespace: default}
        spec: {priorityClassName: NAME, containers: [{name: big, image: none, resources: {requests: {cpu: %s}}}]}
        """
            .formatted(StandInNode.CORES));
    var important = admin.pods().inNamespace("default").withName(space.name);
    space.until(() -> important.get().getSpec().getNodeName() != null);
    important.delete();
    space.touch("open");

    expect(run.expectExit(0), "TerminationByKubelet", "PreemptionByScheduler", COUNTS);
  }

  @Test
  void dynamicAllocationGrowsAndShrinks() throws Exception {
    Run run =
        gated(
            List.of(
                "--conf=spark.dynamicAllocation.enabled=true",
                "--conf=spark.dynamicAllocation.executorIdleTimeout=2s",
                "--conf=spark.dynamicAllocation.shuffleTracking.timeout=2s"),
            "linger");
    space.awaitBusyExecutor();
    assertThat(space.pods("executor")).hasSize(2);
    space.touch("open");
    space.until(() -> Files.exists(space.shared.resolve("counted")));
    space.until(() -> space.pods("executor").isEmpty());
    space.touch("leave");

    expect(run.expectExit(0), COUNTS, "It was idle");
  }

  @Test
  void anExpiredWatchPagesAndThrottlingLoseNothing() throws Exception {
    try (ApiRelay relay = new ApiRelay(admin.getConfiguration())) {
      space.reachServerAt(relay.url());
      Run run = gated(List.of());
      Pod victim = space.awaitBusyExecutor();
      relay.setWatchesDown(true);
      admin.resource(victim).withGracePeriod(300).delete();
      String version = admin.resource(victim).get().getMetadata().getResourceVersion();
      space.until(() -> hasExpired(version));
      assertThat(space.pods("executor")).hasSize(2);
      relay.setWatchesDown(false);
      space.until(() -> run.output().contains("Executor 3 has started"));
      space.touch("open");

      expect(run.expectExit(0), COUNTS);
      assertThat(List.of(relay.throttled, relay.expiries, relay.furtherPages))
          .allMatch(count -> count.get() > 0);
      System.out.printf(
          "   429s: %s; 410s: %s; further pages: %s%n",
          relay.throttled, relay.expiries, relay.furtherPages);
    }
  }

  private boolean hasExpired(String version) {
    admin
        .namespaces()
        .withName(space.name)
        .edit(
            n ->
                n.edit()
                    .editMetadata()
                    .addToLabels("tick", "" + System.nanoTime())
                    .endMetadata()
                    .build());
    try {
      admin
          .pods()
          .inNamespace(space.name)
          .list(
              new ListOptionsBuilder()
                  .withResourceVersion(version)
                  .withResourceVersionMatch("Exact")
                  .build());
      return false;
    } catch (KubernetesClientException e) {
      return e.getCode() == 410;
    }
  }

  @Test
  void killingTheDriverTakesItsExecutors() throws Exception {
    gated(List.of(CLUSTER, "--conf=spark.kubernetes.submission.waitAppCompletion=false"))
        .expectExit(0);
    space.awaitBusyExecutor();
    expect(space.submit(List.of("--status", "dev-firesteel-*")).expectExit(0), "is running");
    node.kill(space.pods("driver").get(0));
    expect(space.submit(List.of("--kill", space.name + ":dev-*")).expectExit(0), "Deleted");
  }

  @Test
  void aDriverOutsideDeletesItsPodsWhenInterrupted() throws Exception {
    Run run = gated(List.of());
    space.awaitBusyExecutor();
    run.process().destroy();
    run.expectExit(143);
  }

  @Test
  void namesOomKilled() throws Exception {
    List<String> options =
        List.of("--conf=spark.executor.extraJavaOptions=-XX:MaxDirectMemorySize=2g");
    expect(gated(options, "hog").expectExit(1), "(OOMKilled). Raise spark.executor.memoryOverhead");
  }

  @Test
  void namesAnImageThatCannotBePulled() throws Exception {
    String image = "--conf=spark.kubernetes.container.image=typo:1";
    String cause = "cannot pull the image typo:1 (ImagePullBackOff)";
    expect(gated(List.of(image, IMPATIENT)).expectExit(1), "No executor", cause);
    expect(gated(List.of(image, IMPATIENT, CLUSTER)).expectExit(1), "did not start", cause);
  }

  @Test
  void namesWhyAPodCannotBeScheduled() throws Exception {
    Run run = gated(List.of("--executor-cores=64", IMPATIENT));
    expect(run.expectExit(1), "No executor has started", "Insufficient cpu");
  }

  @Test
  void namesAQuota() throws Exception {
    space.apply(
        "{apiVersion: v1, kind: ResourceQuota, metadata: {name: tight, namespace: NAME}, spec: {hard: {requests.cpu: 500m}}}");
    var quota = admin.resourceQuotas().inNamespace(space.name).withName("tight");
    space.until(() -> quota.get().getStatus().getUsed().containsKey("requests.cpu"));
    expect(gated(List.of(IMPATIENT)).expectExit(1), "No executor", "exceeded quota: tight");
    expect(gated(List.of(CLUSTER)).expectExit(1), "exceeded quota: tight");
  }

  @Test
  void namesAMissingPermission() throws Exception {
    Run run =
        gated(
            List.of(
                CLUSTER, "--conf=spark.kubernetes.authenticate.driver.serviceAccountName=default"));
    expect(run.expectExit(1), "exited with status 1");
    Pod driver = space.pods("driver").get(0);
    expect(Files.readString(node.logOf(driver.getMetadata().getName())), "cannot get resource");
    admin.resource(driver).delete();
    for (String verb : List.of("create", "watch")) {
      admin
          .rbac()
          .roles()
          .inNamespace(space.name)
          .withName("firesteel")
          .edit(
              role -> {
                role.getRules().get(0).getVerbs().remove(verb);
                return role;
              });
      expect(gated(List.of()).expectExit(1), "cannot " + verb + " resource", "role.yaml");
    }
  }

  private Run wordCount(String mode) throws IOException {
    Path text = Files.writeString(space.shared.resolve("text"), "to be or\nnot to be\n");
    try (Stream<Path> jars = Files.list(CheckedNamespace.DISTRIBUTION.resolve("examples/jars"))) {
      return space.submit(
          List.of(
              mode,
              "--class=dev.firesteel.examples.WordCount",
              jars.findFirst().orElseThrow().toString(),
              text.toString(),
              space.shared.resolve("counts").toString()));
    }
  }

  private List<String> counted() throws IOException {
    List<String> lines = new ArrayList<>();
    try (var parts = Files.newDirectoryStream(space.shared.resolve("counts"), "part-*")) {
      for (Path part : parts) {
        lines.addAll(Files.readAllLines(part));
      }
    }
    System.out.println("   " + lines);
    return lines;
  }

  private Run gated(List<String> options, String... wishes) throws IOException {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(List.of("--class", GatedWordCount.class.getName(), jar.toString()));
    arguments.add(space.shared.toString());
    arguments.addAll(List.of(wishes));
    return space.submit(arguments);
  }

  /** Shows the last line that has each of the texts. */
  private static void expect(String output, String... texts) {
    Stream.of(texts)
        .peek(text -> assertThat(output).contains(text))
        .map(text -> output.lines().filter(l -> l.contains(text)).reduce((a, b) -> b).orElseThrow())
        .distinct()
        .forEach(line -> System.out.println("   " + line));
  }
}
