package dev.firesteel.kubernetes.client;

import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeProjection;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.fabric8.kubernetes.client.server.mock.KubernetesMixedDispatcher;
import io.fabric8.kubernetes.client.server.mock.KubernetesMockServer;
import io.fabric8.mockwebserver.Context;
import io.fabric8.mockwebserver.MockWebServer;
import io.fabric8.mockwebserver.ServerRequest;
import io.fabric8.mockwebserver.ServerResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;

/**
 * fabric8's mock server, which stores objects unless told to answer otherwise, as the kubeconfig.
 */
final class MockCluster implements AutoCloseable {
  static final String PODS = "/api/v1/namespaces/test/pods";
  static final String SECRETS = "/api/v1/namespaces/test/secrets";

  final String master;
  final KubernetesClient client;
  private final KubernetesMockServer server;
  private final Path folder;

  MockCluster(Path folder) throws IOException {
    this.folder = folder;
    Map<ServerRequest, Queue<ServerResponse>> answers = new ConcurrentHashMap<>();
    server =
        new KubernetesMockServer(
            new Context(),
            new MockWebServer(),
            answers,
            new KubernetesMixedDispatcher(answers),
            false);
    server.init(InetAddress.getLoopbackAddress(), 0);
    String url = "http://127.0.0.1:" + server.getPort();
    master = "k8s://" + url;
    Path kubeconfig =
        Files.writeString(
            folder.resolve("kubeconfig"),
            """
            current-context: mock
            contexts: [{name: mock, context: {cluster: mock, user: mock, namespace: test}}]
            clusters: [{name: mock, cluster: {server: "%s"}}]
            users: [{name: mock, user: {token: from-the-kubeconfig}}]
            """
                .formatted(url));
    System.setProperty("kubeconfig", kubeconfig.toString());
    client =
        new KubernetesClientBuilder()
            .withConfig(Config.fromKubeconfig(kubeconfig.toFile()))
            .withHttpClientFactory(new JdkHttpClientFactory())
            .build();
  }

  void refusePosts(String path, int code, String message, int times) {
    server
        .expect()
        .post()
        .withPath(path)
        .andReturn(code, new StatusBuilder().withCode(code).withMessage(message).build())
        .times(times);
  }

  String lastAuthorization() throws InterruptedException {
    return server.getLastRequest().getHeader("Authorization");
  }

  Pod awaitPod(String label, String value) {
    return await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> client.pods().withLabel(label, value).list().getItems(), l -> !l.isEmpty())
        .get(0);
  }

  void report(Pod pod, ContainerState state) {
    String container = pod.getSpec().getContainers().get(0).getName();
    pod.setStatus(
        new PodStatusBuilder()
            .withContainerStatuses(
                new ContainerStatusBuilder().withName(container).withState(state).build())
            .build());
    client.resource(pod).updateStatus();
  }

  /** The folder that the pod would see its Secrets in. */
  Path mountSecrets(Pod pod) throws IOException {
    Path mount = folder.resolve(pod.getMetadata().getName());
    List<Volume> volumes = pod.getSpec().getVolumes();
    for (VolumeProjection source : volumes.get(volumes.size() - 1).getProjected().getSources()) {
      Secret secret =
          await()
              .atMost(Duration.ofMinutes(1))
              .until(client.secrets().withName(source.getSecret().getName())::get, s -> s != null);
      for (var item : source.getSecret().getItems()) {
        Path file = mount.resolve(item.getPath());
        Files.createDirectories(file.getParent());
        Files.write(file, Base64.getDecoder().decode(secret.getData().get(item.getKey())));
      }
    }
    return mount;
  }

  boolean isEmpty() {
    return client.pods().list().getItems().isEmpty()
        && client.secrets().list().getItems().isEmpty();
  }

  @Override
  public void close() {
    System.clearProperty("kubeconfig");
    client.close();
    server.destroy();
  }
}
