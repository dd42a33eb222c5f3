package dev.firesteel.yarn.client;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.hadoop.security.DelegationTokens;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.client.util.YarnClientUtils;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * The delegation tokens that go with a submission. Nodes fetch the first container's files with
 * them, and a cluster-mode driver without a keytab has no others. Without Kerberos there are none.
 */
final class SubmittedTokens {
  static final Setting<List<String>> NOT_RENEWED =
      Setting.list("spark.yarn.kerberos.renewal.excludeHadoopFileSystems")
          .describedAs(
              "File systems whose tokens the ResourceManager cannot renew, and must not try to.");

  private final Credentials all = new Credentials();
  private final Credentials renewed = new Credentials();

  SubmittedTokens(Settings settings, Configuration configuration) throws IOException {
    if (!UserGroupInformation.isSecurityEnabled()) {
      return;
    }
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    Set<URI> roots = new LinkedHashSet<>();
    for (String place : List.of(settings.get(StagingFolder.PARENT).orElse("/"), "/")) {
      roots.add(DelegationTokens.rootOf(new Path(place), configuration));
    }
    roots.addAll(DelegationTokens.listedRoots(settings, configuration));
    List<URI> excluded = DelegationTokens.rootsIn(NOT_RENEWED, settings, configuration);

    renewed.addAll(DelegationTokens.toPassOn(user));
    for (URI root : roots) {
      if (!excluded.contains(root)) {
        DelegationTokens.obtain(user, root, configuration, resourceManager(configuration), renewed);
      }
    }
    all.addAll(renewed);
    for (URI root : roots) {
      if (excluded.contains(root)) {
        DelegationTokens.obtain(user, root, configuration, "", all);
      }
    }
  }

  Credentials all() {
    return all;
  }

  /** Those that the ResourceManager keeps alive until their end. */
  Credentials renewed() {
    return renewed;
  }

  private static String resourceManager(Configuration configuration) throws IOException {
    String principal = YarnClientUtils.getRmPrincipal(configuration);
    if (principal == null || principal.isBlank()) {
      throw new IllegalArgumentException(
          "With Kerberos, yarn-site.xml has to set " + YarnConfiguration.RM_PRINCIPAL + ".");
    }
    return principal;
  }
}
