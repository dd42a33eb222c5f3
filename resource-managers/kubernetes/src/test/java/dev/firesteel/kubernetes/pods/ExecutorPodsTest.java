package dev.firesteel.kubernetes.pods;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.firesteel.common.Settings;
import dev.firesteel.rpc.RpcAddress;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExecutorPodsTest {
  @TempDir Path folder;

  /** A key that starts with a dot is under spark.kubernetes.executor. */
  private static Pod pod(String lines) throws IOException {
    Map<String, String> values = new HashMap<>(Map.of("spark.kubernetes.container.image", "img"));
    lines
        .lines()
        .map(line -> line.replaceFirst("^\\.", "spark.kubernetes.executor.").split("=", 2))
        .forEach(pair -> values.put(pair[0], pair[1]));
    Settings settings = Settings.of(values);
    PodNames names = PodNames.of(settings, "spark-0123456789abcdef");
    var driver = new ExecutorPods.Driver(names, new RpcAddress("driver", 1), Optional.empty());
    return new ExecutorPods(settings, driver, "hush", Map.of()).pod("7");
  }

  private static String json(Object part) {
    return new KubernetesSerialization().asJson(part).replace("\"", "");
  }

  @Test
  void followsSparksSettings() throws IOException {
    Pod pod =
        pod(
            """
            spark.app.name=Über Report: 2024 (a name that is far too long for a host)
            spark.executor.cores=3
            spark.executor.memory=8g
            spark.executor.resource.gpu.amount=2
            spark.executor.resource.gpu.vendor=nvidia.com
            spark.executorEnv.PRICE=$(HOME)$$
            spark.kubernetes.node.selector.zone=a
            spark.kubernetes.container.image.pullSecrets=one,two
            spark.kubernetes.authenticate.driver.serviceAccountName=account
            .limit.cores=3500m
            .label.team=x-{{EXECUTOR_ID}}
            .annotation.example.com/app={{APP_ID}}
            .secretKeyRef.TOKEN=db:password
            .secrets.db.creds=/etc/db
            """);
    Container container = pod.getSpec().getContainers().get(0);

    assertThat(pod.getMetadata().getName())
        .isEqualTo("uber-report-2024-a-name-that-i-0123456789abcdef-exec-7");
    assertThat(pod.getMetadata().getLabels()).containsEntry("team", "x-7");
    assertThat(pod.getMetadata().getAnnotations())
        .containsEntry("example.com/app", "spark-0123456789abcdef");
    assertThat(container.getResources().getRequests())
        .isEqualTo(Map.of("cpu", new Quantity("3"), "memory", new Quantity("9011Mi")));
    assertThat(container.getResources().getLimits())
        .containsEntry("cpu", new Quantity("3500m"))
        .containsEntry("nvidia.com/gpu", new Quantity("2"));
    assertThat(container.getEnv()).contains(new EnvVar("PRICE", "$$(HOME)$$$$", null));
    assertThat(container.getArgs()).contains("-Xmx8192m", "$(SPARK_LOCAL_IP)");
    assertThat(json(pod))
        .contains(
            "nodeSelector:{zone:a}",
            "imagePullSecrets:[{name:one},{name:two}]",
            "serviceAccountName:account",
            "automountServiceAccountToken:false",
            "secretKeyRef:{key:password,name:db",
            "secretName:db.creds",
            "runAsNonRoot:true",
            "capabilities:{drop:[ALL]}")
        .doesNotContain("hush");
  }

  @Test
  void mountsVolumesAndSpillsToThoseNamedForIt() throws IOException {
    Pod pod =
        pod(
            """
            .volumes.persistentVolumeClaim.spark-local-dir-1.options.claimName=OnDemand
            .volumes.persistentVolumeClaim.spark-local-dir-1.options.sizeLimit=50Gi
            .volumes.persistentVolumeClaim.spark-local-dir-1.mount.path=/spill
            .volumes.persistentVolumeClaim.own.options.claimName=disk-SPARK_EXECUTOR_ID
            .volumes.persistentVolumeClaim.own.mount.path=/own
            .volumes.nfs.data.options.server=filer
            .volumes.nfs.data.options.path=/export
            .volumes.nfs.data.mount.path=/data
            .volumes.nfs.data.mount.readOnly=True
            .volumes.hostPath.host.options.path=/mnt
            .volumes.hostPath.host.mount.path=/host
            """);

    assertThat(json(pod))
        .contains(
            "{name:SPARK_LOCAL_DIRS,value:/spill}",
            "volumeClaimTemplate",
            "storage:50Gi",
            "claimName:disk-7",
            "nfs:{path:/export,readOnly:true,server:filer}",
            "hostPath:{path:/mnt}",
            "{mountPath:/data,name:data,readOnly:true}");
  }

  @Test
  void startsFromATemplateAsPeopleSaveIt() throws IOException {
    String template =
        """
        \uFEFF# Spot nodes
        apiVersion: v1
        kind: Pod
        metadata:
          labels:
        spec:
          restartPolicy: Always
          tolerations: [{key: spot}]
          securityContext: {runAsUser: 1000}
          containers:
            - {name: proxy, image: envoy}
            - name: jvm
              env:
              resources: {limits: {ephemeral-storage: 1Gi}}
        """;
    Path file = Files.writeString(folder.resolve("my pod.yaml"), template.replace("\n", "\r\n"));
    Pod pod = pod(".podTemplateFile=" + file + "\n.podTemplateContainerName=jvm");

    assertThat(json(pod.getSpec().getContainers().get(0))).isEqualTo("{image:envoy,name:proxy}");
    assertThat(json(pod))
        .contains("restartPolicy:Never", "key:spot", "runAsUser:1000", "ephemeral-storage:1Gi");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spark.kubernetes.container.image= | Set spark.kubernetes.container.image
          .request.cores=half | request.cores cannot be 'half'
          .label.spark-role=x | sets the label spark-role itself
          .secretKeyRef.A=b | secretKeyRef.A must be SECRET:KEY
          .volumes.tape.a.mount.path=/a | names no type of volume
          .volumes.emptyDir.a.options.medium=Memory | Set spark.kubernetes.executor.volumes.emptyDir.a.mount.path
          .volumes.emptyDir=a | does not have the form
          .podTemplateFile=/no/such.yaml | /no/such.yaml, which cannot be read as a pod
          .podTemplateFile=pom.xml | cannot be read as a pod
          .podTemplateContainerName=jvm | no such container
          spark.executor.resource.gpu.amount=1 | Set spark.executor.resource.gpu.vendor
          """)
  void namesASettingThatCannotWork(String setting, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> pod(setting))
        .withMessageContaining(message);
  }
}
