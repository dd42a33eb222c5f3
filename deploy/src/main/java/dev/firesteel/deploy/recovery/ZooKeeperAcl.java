package dev.firesteel.deploy.recovery;

import java.util.ArrayList;
import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.api.ACLProvider;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.ACL;

/**
 * Who may touch the cluster's nodes: those who know its password. A server names them by a digest
 * under its own {@code digestAlg}, so the name has to be asked for.
 */
final class ZooKeeperAcl implements ACLProvider {
  private final String root;
  private final boolean hasPassword;
  private volatile List<ACL> own;

  /** Without a password there is nothing to close the nodes with. */
  ZooKeeperAcl(String root, boolean hasPassword) {
    this.root = root;
    this.hasPassword = hasPassword;
    own = hasPassword ? ZooDefs.Ids.CREATOR_ALL_ACL : ZooDefs.Ids.OPEN_ACL_UNSAFE;
  }

  /** Makes a short-lived node that is closed to all but its creator, and reads who that is. */
  void askServer(CuratorFramework client) throws Exception {
    if (!hasPassword) {
      return;
    }
    CuratorFramework outside = client.usingNamespace(null);
    // An operator may have made the root, in a folder that we cannot write to.
    String prefix = outside.checkExists().forPath(root) == null ? root + "-probe" : root + "/probe";
    String probe =
        outside
            .create()
            .creatingParentsIfNeeded()
            .withMode(CreateMode.EPHEMERAL_SEQUENTIAL)
            .withACL(ZooDefs.Ids.CREATOR_ALL_ACL, false)
            .forPath(prefix);
    List<ACL> creator = new ArrayList<>(outside.getACL().forPath(probe));
    outside.delete().forPath(probe);
    // A Kerberos or TLS identity may be this host's alone, or that of other clusters too.
    creator.removeIf(entry -> !entry.getId().getScheme().equals("digest"));
    own = creator;
  }

  @Override
  public List<ACL> getDefaultAcl() {
    return own;
  }

  /** Missing parents are made open, since other clusters may need to live under them. */
  @Override
  public List<ACL> getAclForPath(String path) {
    return root.startsWith(path + "/") ? ZooDefs.Ids.OPEN_ACL_UNSAFE : own;
  }
}
