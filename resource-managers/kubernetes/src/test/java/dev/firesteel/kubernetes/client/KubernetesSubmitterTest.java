package dev.firesteel.kubernetes.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.Submission;
import dev.firesteel.core.cluster.jvm.PackedProgram;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KubernetesSubmitterTest {
  private final KubernetesSubmitter submitter = new KubernetesSubmitter();
  @TempDir Path folder;
  private MockCluster cluster;
  private Path jar;
  private Settings settings;

  @BeforeEach
  void start() throws IOException {
    cluster = new MockCluster(folder);
    byte[] noise = new byte[2_100_000];
    new Random(1).nextBytes(noise);
    jar = Files.write(folder.resolve("my app.jar"), noise);
    settings =
        Settings.of(
            Map.of(
                "spark.app.name", "Report",
                "spark.jars", "local:///opt/lib.jar,hdfs:///lib.jar," + jar.toUri(),
                "spark.kubernetes.report.interval", "20ms",
                "spark.kubernetes.container.image", "image"));
  }

  @AfterEach
  void stop() {
    cluster.close();
  }

  private int submit() throws IOException {
    return submitter.submit(
        new Submission(
            cluster.master, "Main", jar.toUri().toString(), List.of("hunter2"), settings));
  }

  private Future<Integer> submitInBackground() {
    FutureTask<Integer> exitCode = new FutureTask<>(this::submit);
    new Thread(exitCode).start();
    return exitCode;
  }

  @Test
  void sendsTheProgramInSecretsAndExitsWithTheDriversCode() throws Exception {
    settings = settings.with("spark.authenticate.secret", "hush");
    Future<Integer> exitCode = submitInBackground();
    Pod driver = cluster.awaitPod("spark-role", "driver");
    Path work = Files.createDirectory(folder.resolve("work"));
    PackedProgram program = PackedProgram.unpack(cluster.mountSecrets(driver), work);

    assertThat(work.resolve("my app.jar")).hasSameBinaryContentAs(jar);
    assertThat(program.secret()).isEqualTo("hush");
    assertThat(program.commandLine())
        .containsExactly("--class", "Main", "file:///var/firesteel/work/my%20app.jar", "hunter2");
    assertThat(program.settings())
        .containsEntry("spark.jars", "local:///opt/lib.jar,hdfs:///lib.jar")
        .doesNotContainValue("hush");
    assertThat(driver.toString()).doesNotContain("hush", "hunter2");
    assertThat(cluster.client.secrets().list().getItems())
        .hasSize(3)
        .allMatch(secret -> secret.hasOwnerReferenceFor(driver));

    cluster.report(
        driver,
        new ContainerStateBuilder().withNewTerminated().withExitCode(42).endTerminated().build());
    assertThat(exitCode.get()).isEqualTo(42);
    assertThat(cluster.client.secrets().list().getItems()).isEmpty();
  }

  @Test
  void aKilledDriverIsAFailure() throws Exception {
    Future<Integer> exitCode = submitInBackground();
    Pod driver = cluster.awaitPod("spark-role", "driver");
    cluster.mountSecrets(driver);

    assertThat(submitter.status(cluster.master, driver.getMetadata().getName(), settings)).isZero();
    assertThatIOException()
        .isThrownBy(() -> submitter.kill(cluster.master, "other:report-*", settings))
        .withMessage("No driver's pod matches other:report-*.");
    assertThat(submitter.kill(cluster.master, "test:report-*", settings)).isZero();
    assertThat(exitCode.get()).isEqualTo(1);
    assertThat(cluster.isEmpty()).isTrue();
  }

  @Test
  void aDriverThatDoesNotStartIsDeleted() {
    settings = settings.with("spark.kubernetes.allocation.executor.timeout", "100ms");

    assertThatIOException()
        .isThrownBy(this::submit)
        .withMessageContaining("waits for the scheduler");
    assertThat(cluster.client.pods().list().getItems()).isEmpty();
  }

  @Test
  void aRefusedSecretLeavesNoPod() {
    cluster.refusePosts(MockCluster.SECRETS, 403, "no Secrets for you", 1);

    assertThatIOException().isThrownBy(this::submit).withMessageContaining("no Secrets for you");
    assertThat(cluster.isEmpty()).isTrue();
  }

  @Test
  void saysWhatToDoWithFilesThatCannotBeSent() throws IOException {
    settings = settings.with("spark.firesteel.kubernetes.maxUploadSize", "2m");
    assertThatIOException().isThrownBy(this::submit).withMessageContaining("or use client mode");
    Files.delete(jar);
    assertThatIOException().isThrownBy(this::submit).withMessageContaining("write local://");
    assertThat(cluster.isEmpty()).isTrue();
  }

  @Test
  void aTokenInTheSettingsTakesThePlaceOfTheKubeconfigs() throws Exception {
    settings = settings.with("spark.kubernetes.submission.waitAppCompletion", "false");
    submit();
    assertThat(cluster.lastAuthorization()).isEqualTo("Bearer from-the-kubeconfig");

    Path file = Files.writeString(folder.resolve("token"), "from-a-file\r\n");
    settings = settings.with("spark.kubernetes.authenticate.submission.oauthTokenFile", "" + file);
    submit();
    assertThat(cluster.lastAuthorization()).isEqualTo("Bearer from-a-file");
  }
}
