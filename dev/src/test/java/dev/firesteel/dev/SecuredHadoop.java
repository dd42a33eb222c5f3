package dev.firesteel.dev;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;

/**
 * What {@link MiniHadoop} adds for Kerberos: a KDC on loopback, keytabs in its working folder, and
 * a second HDFS whose tokens are short-lived. {@code gateway} may act for {@code bob}.
 */
final class SecuredHadoop {
  static final String REALM = "EXAMPLE.COM";
  private static final String SERVICE = "hadoop/localhost";
  private static final int RENEW_MILLIS = 12_000;
  private static final int LIFE_MILLIS = 20_000;

  private SecuredHadoop() {}

  /** Starts the KDC and secures the configuration. Returns what clients need of that. */
  static Map<String, String> secure(Configuration conf) throws Exception {
    Properties options = MiniKdc.createConf();
    options.setProperty(MiniKdc.KDC_BIND_ADDRESS, "localhost");
    MiniKdc kdc =
        new MiniKdc(options, Files.createDirectory(Path.of("kdc")).toAbsolutePath().toFile());
    kdc.start();
    Files.copy(kdc.getKrb5conf().toPath(), Path.of("krb5.conf"));
    for (String user : List.of("alice", "gateway")) {
      kdc.createPrincipal(new File(user + ".keytab").getAbsoluteFile(), user);
    }
    File keytab = new File("hadoop.keytab").getAbsoluteFile();
    kdc.createPrincipal(keytab, SERVICE);

    Map<String, String> shared = new HashMap<>();
    shared.put("hadoop.security.authentication", "kerberos");
    shared.put("dfs.data.transfer.protection", "authentication");
    // A connection that stayed open would hide that its token has expired.
    shared.put("ipc.client.connection.maxidletime", "200");
    for (String daemon : List.of("dfs.namenode", "dfs.datanode")) {
      shared.put(daemon + ".kerberos.principal", SERVICE + "@" + REALM);
      conf.set(daemon + ".keytab.file", keytab.getPath());
    }
    for (String daemon : List.of("yarn.resourcemanager", "yarn.nodemanager")) {
      shared.put(daemon + ".principal", SERVICE + "@" + REALM);
      conf.set(daemon + ".keytab", keytab.getPath());
    }
    shared.forEach(conf::set);
    // What fetches a container's files reads only the class path, which has this folder.
    Configuration site = new Configuration(false);
    shared.forEach(site::set);
    try (OutputStream out = Files.newOutputStream(Path.of("core-site.xml"))) {
      site.writeXml(out);
    }
    conf.setBoolean("dfs.block.access.token.enable", true);
    conf.setBoolean("ignore.secure.ports.for.testing", true);
    conf.set("hadoop.proxyuser.gateway.hosts", "*");
    conf.set("hadoop.proxyuser.gateway.users", "bob");
    UserGroupInformation.setConfiguration(conf);
    return shared;
  }

  /** Also writes its URL to the file {@code brief}. */
  static MiniDFSCluster startBriefHdfs(Configuration briefConf) throws IOException {
    briefConf.setInt("dfs.namenode.delegation.token.renew-interval", RENEW_MILLIS);
    briefConf.setInt("dfs.namenode.delegation.token.max-lifetime", LIFE_MILLIS);
    MiniDFSCluster brief =
        new MiniDFSCluster.Builder(briefConf, new File("brief-hdfs").getAbsoluteFile()).build();
    // The audit log shows who has deleted what.
    Logger.getLogger("org.apache.hadoop.hdfs.server.namenode.FSNamesystem.audit")
        .setLevel(Level.INFO);
    Files.writeString(Path.of("brief"), brief.getURI().toString());
    return brief;
  }
}
