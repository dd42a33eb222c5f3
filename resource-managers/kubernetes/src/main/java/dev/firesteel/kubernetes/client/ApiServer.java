package dev.firesteel.kubernetes.client;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import dev.firesteel.kubernetes.allocation.Obstacle;
import dev.firesteel.kubernetes.allocation.Obstacle.Outlook;
import dev.firesteel.kubernetes.pods.PodNames;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodList;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.LoggerFactory;

/**
 * One namespace of an API server. Calls block, and throw {@link KubernetesClientException} once
 * fabric8 has stopped repeating them after a 429, a 5xx or a broken connection.
 */
final class ApiServer implements AutoCloseable {
  private static final int TOO_MANY_REQUESTS = 429;

  private final KubernetesClient client;

  ApiServer(Config config) {
    client =
        new KubernetesClientBuilder()
            .withConfig(config)
            .withHttpClientFactory(new JdkHttpClientFactory())
            .build();
  }

  String namespace() {
    return client.getNamespace();
  }

  NonNamespaceOperation<Pod, PodList, PodResource> pods() {
    return client.pods();
  }

  Optional<Pod> pod(String name) {
    return Optional.ofNullable(pods().withName(name).get());
  }

  /** A request whose answer was lost is repeated, and then finds the pod that it made. */
  Pod create(Pod pod) {
    try {
      return pods().resource(pod).create();
    } catch (KubernetesClientException e) {
      if (!isAlreadyThere(e)) {
        throw e;
      }
      return pod(pod.getMetadata().getName())
          .filter(found -> Objects.equals(appIdOf(found), appIdOf(pod)))
          .orElseThrow(() -> e);
    }
  }

  /** Their names hold the application's id, so one that exists is a repeated request's. */
  void create(List<Secret> secrets) {
    for (Secret secret : secrets) {
      try {
        client.secrets().resource(secret).create();
      } catch (KubernetesClientException e) {
        if (!isAlreadyThere(e)) {
          throw e;
        }
      }
    }
  }

  void deleteSecret(String name) {
    tidy("the Secret " + name, () -> client.secrets().withName(name).delete());
  }

  /** Runs a deletion whose failure is worth a warning and no more. Returns whether it worked. */
  boolean tidy(String what, Runnable deletion) {
    try {
      deletion.run();
      return true;
    } catch (KubernetesClientException e) {
      LoggerFactory.getLogger(ApiServer.class)
          .warn("Could not delete {}. {}", what, explain(e).description());
      return false;
    }
  }

  Obstacle explain(Throwable failure) {
    KubernetesClientException answer =
        ExceptionUtils.getThrowableList(failure).stream()
            .filter(cause -> cause instanceof KubernetesClientException e && e.getCode() > 0)
            .map(KubernetesClientException.class::cast)
            .findFirst()
            .orElse(null);
    if (answer == null) {
      boolean isUntrusted = ExceptionUtils.indexOfType(failure, SSLException.class) >= 0;
      return new Obstacle(
          Outlook.NO_ANSWER,
          "Cannot reach the API server at %s (%s).%s"
              .formatted(
                  client.getMasterUrl(),
                  ExceptionUtils.getRootCause(failure),
                  isUntrusted ? " Check that the kubeconfig's context is this cluster's." : ""));
    }
    int code = answer.getCode();
    String said =
        Objects.toString(
            answer.getStatus() == null ? null : answer.getStatus().getMessage(),
            String.valueOf(answer.getMessage()));
    if (code == HTTP_FORBIDDEN && String.valueOf(answer.getMessage()).contains("on websocket")) {
      // A refused handshake has no body that would say so.
      said = "This user cannot watch resource \"pods\" in API group \"\" in " + namespace();
    }
    String text = "The API server answered " + code + ": " + said.replaceFirst("\\.?\\s*$", ".");
    if (code == HTTP_FORBIDDEN && said.contains("exceeded quota")) {
      return new Obstacle(Outlook.NO_ROOM, text);
    } else if (code == TOO_MANY_REQUESTS
        || code >= HTTP_INTERNAL_ERROR
        || (code == HTTP_CONFLICT && !isAlreadyThere(answer))
        || said.contains("status unknown for quota")) {
      return new Obstacle(Outlook.NO_ANSWER, text);
    } else if (code == HTTP_FORBIDDEN && said.contains(" in API group ")) {
      text += " Grant it the Role in the distribution's kubernetes/role.yaml.";
    } else if (code == HTTP_UNAUTHORIZED) {
      text += " The credentials are missing, have expired, or are another cluster's.";
    }
    return new Obstacle(Outlook.HOPELESS, text);
  }

  @Override
  public void close() {
    client.close();
  }

  private static boolean isAlreadyThere(KubernetesClientException e) {
    return e.getStatus() != null && "AlreadyExists".equals(e.getStatus().getReason());
  }

  private static String appIdOf(Pod pod) {
    return pod.getMetadata().getLabels().getOrDefault(PodNames.APP_LABEL, "");
  }
}
