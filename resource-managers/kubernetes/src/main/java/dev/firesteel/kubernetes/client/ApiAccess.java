package dev.firesteel.kubernetes.client;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.kubernetes.pods.DriverPod;
import io.fabric8.kubernetes.client.Config;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Who calls the API server, and so which settings say how. */
enum ApiAccess {
  DRIVER("spark.kubernetes.authenticate.", "a client-mode driver"),
  SUBMISSION("spark.kubernetes.authenticate.submission.", "spark-submit in cluster mode");

  static final Setting<Optional<String>> NAMESPACE =
      Setting.optionalString("spark.kubernetes.namespace")
          .describedAs(
              "The namespace of the pods. If unset, that of the kubeconfig's context or of the pod, or `default`.");
  static final Setting<Optional<String>> CONTEXT =
      Setting.optionalString("spark.kubernetes.context")
          .describedAs(
              "The kubeconfig's context whose credentials to use, if not the current one.");
  static final Setting<Optional<String>> ADDRESS_INSIDE =
      Setting.optionalString("spark.kubernetes.driver.master")
          .describedAs(
              "The API server's URL for a cluster-mode driver. If unset, the one that Kubernetes gives every pod.");

  private static final Path SERVICE_ACCOUNT =
      Path.of("/var/run/secrets/kubernetes.io/serviceaccount");
  private static final Pattern DRIVER_CREDENTIALS =
      Pattern.compile("spark\\.kubernetes\\.authenticate\\.driver\\.(?!serviceAccountName$).*");

  private final Setting<Optional<String>> authority;
  private final Setting<Optional<String>> certificate;
  private final Setting<Optional<String>> key;
  private final Setting<Optional<String>> token;
  private final Setting<Optional<String>> tokenFile;

  ApiAccess(String prefix, String who) {
    authority = declare(prefix + "caCertFile", "The API server's CA certificate", who);
    certificate = declare(prefix + "clientCertFile", "A client certificate", who);
    key = declare(prefix + "clientKeyFile", "The client certificate's key", who);
    token = declare(prefix + "oauthToken", "A bearer token", who);
    tokenFile = declare(prefix + "oauthTokenFile", "A file with a bearer token", who);
  }

  private static Setting<Optional<String>> declare(String key, String what, String who) {
    return Setting.optionalString(key)
        .describedAs(what + ", for " + who + ", in place of the kubeconfig's.");
  }

  static void check(String master, Settings settings) {
    urlOf(master);
    for (String key : settings.asMap().keySet()) {
      if (DRIVER_CREDENTIALS.matcher(key).matches()) {
        throw new IllegalArgumentException(
            key
                + " is not supported. A driver's pod uses its service account: set"
                + " spark.kubernetes.authenticate.driver.serviceAccountName.");
      }
    }
  }

  /** An address with no scheme stands for HTTPS. */
  static String urlOf(String master) {
    String address = master.substring(KubernetesClusterManager.SCHEME.length());
    try {
      URI url = new URI(address.contains("://") ? address : "https://" + address);
      if (url.getHost() == null || !Objects.toString(url.getScheme()).matches("https?")) {
        throw new URISyntaxException(address, "No HTTP URL");
      }
      return url.toString();
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(
          "'%s' names no API server. Give k8s://https://HOST:PORT, as `kubectl cluster-info` prints it."
              .formatted(master),
          e);
    }
  }

  Config config(String master, Settings settings) {
    Config config =
        this == DRIVER && settings.get(DriverPod.IS_INSIDE)
            ? ofServiceAccount(settings, System.getenv())
            : ofUser(urlOf(master), settings);
    config.setNamespace(
        settings
            .get(NAMESPACE)
            .orElse(StringUtils.defaultIfBlank(config.getNamespace(), "default")));
    return config;
  }

  private Config ofUser(String url, Settings settings) {
    Optional<String> context = settings.get(CONTEXT);
    Config config = Config.autoConfigure(context.orElse(null));
    // fabric8 would go on with the current context, which may be another cluster's.
    if (context.isPresent()
        && (config.getCurrentContext() == null
            || !context.get().equals(config.getCurrentContext().getName()))) {
      throw new IllegalArgumentException(
          CONTEXT + " is '" + context.get() + "', but the kubeconfig has no such context.");
    }
    config.setMasterUrl(url);
    if (settings.contains(authority)) {
      config.setCaCertData(null);
      config.setCaCertFile(settings.get(authority).orElseThrow());
    }
    if (settings.contains(certificate)
        || settings.contains(token)
        || settings.contains(tokenFile)) {
      // A server would take the kubeconfig's certificate before any token.
      config.setClientCertData(null);
      config.setClientKeyData(null);
      config.setClientCertFile(settings.get(certificate).orElse(null));
      config.setClientKeyFile(settings.get(key).orElse(null));
      config.setClientKeyAlgo(Config.getKeyAlgorithm(config.getClientKeyFile(), null));
      config.setAutoOAuthToken(null);
    }
    settings.get(token).ifPresent(config::setOauthToken);
    settings.get(tokenFile).ifPresent(file -> useTokenIn(Path.of(file), config));
    return config;
  }

  private static Config ofServiceAccount(Settings settings, Map<String, String> environment) {
    String host = environment.getOrDefault("KUBERNETES_SERVICE_HOST", "");
    String port = environment.getOrDefault("KUBERNETES_SERVICE_PORT", "");
    String address = (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    Config config = Config.empty();
    config.setMasterUrl(
        urlOf(KubernetesClusterManager.SCHEME + settings.get(ADDRESS_INSIDE).orElse(address)));
    config.setNamespace(read(SERVICE_ACCOUNT.resolve("namespace")));
    config.setCaCertFile(SERVICE_ACCOUNT.resolve("ca.crt").toString());
    useTokenIn(SERVICE_ACCOUNT.resolve("token"), config);
    return config;
  }

  /** The file is read for each request, since the kubelet replaces tokens before they expire. */
  private static void useTokenIn(Path file, Config config) {
    read(file);
    config.setOauthTokenProvider(() -> read(file));
  }

  private static String read(Path file) {
    try {
      return Files.readString(file).strip();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the credentials for Kubernetes: " + e, e);
    }
  }
}
