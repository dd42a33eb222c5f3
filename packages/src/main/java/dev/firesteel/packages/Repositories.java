package dev.firesteel.packages;

import eu.maveniverse.maven.mima.context.Context;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.ChecksumFailureException;
import org.eclipse.aether.transfer.TransferCancelledException;
import org.eclipse.aether.transfer.TransferEvent;
import org.eclipse.aether.util.filter.DependencyFilterUtils;
import org.eclipse.aether.util.repository.SimpleArtifactDescriptorPolicy;
import org.eclipse.aether.util.repository.SimpleResolutionErrorPolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A user's local repository, and the remote ones that fill it. */
final class Repositories {
  private static final Logger LOG = LoggerFactory.getLogger(Repositories.class);

  private final RepositorySystem system;
  private final DefaultRepositorySystemSession session;
  private final List<RemoteRepository> remotes;

  /** The extra ones are asked first, and get the settings' mirrors, proxies and logins too. */
  Repositories(Context maven, List<RemoteRepository> extra) {
    system = maven.repositorySystem();
    session = new DefaultRepositorySystemSession(maven.repositorySystemSession());
    // Without its POM, a package would silently lose its dependencies.
    session.setArtifactDescriptorPolicy(new SimpleArtifactDescriptorPolicy(false, true));
    // Maven would not ask again for a day after a package was not found.
    session.setResolutionErrorPolicy(new SimpleResolutionErrorPolicy(false, false));
    session.setTransferListener(new Transfers());
    remotes = new ArrayList<>(system.newResolutionRepositories(session, extra));
    remotes.addAll(maven.remoteRepositories());
  }

  Path local() {
    return session.getLocalRepository().getBasedir().toPath().toAbsolutePath();
  }

  /** The jars of these and of what they need to run, in the order of a class path. */
  List<Artifact> fetch(List<Dependency> roots) throws RepositoryException {
    DependencyRequest request =
        new DependencyRequest(
            new CollectRequest(roots, List.of(), remotes),
            DependencyFilterUtils.classpathFilter("runtime"));
    return system.resolveDependencies(session, request).getArtifactResults().stream()
        .map(ArtifactResult::getArtifact)
        .filter(artifact -> artifact.getExtension().equals("jar"))
        .toList();
  }

  /** The dependencies in its POM, of every scope. */
  List<Dependency> declaredBy(Artifact artifact) throws RepositoryException {
    return system
        .readArtifactDescriptor(session, new ArtifactDescriptorRequest(artifact, remotes, null))
        .getDependencies();
  }

  private static final class Transfers extends AbstractTransferListener {
    @Override
    public void transferSucceeded(TransferEvent event) {
      if (event.getResource().getResourceName().endsWith(".jar")) {
        LOG.info("Fetched {}{}", event.getResource().getRepositoryUrl(), nameOf(event));
      }
    }

    /** Maven's choice is between accepting a damaged file and refusing one that has no checksum. */
    @Override
    public void transferCorrupted(TransferEvent event) throws TransferCancelledException {
      if (event.getException() instanceof ChecksumFailureException failure
          && failure.getActual() != null
          && !failure.getActual().isEmpty()) {
        throw new TransferCancelledException(nameOf(event) + " does not match its checksum");
      }
    }

    private static String nameOf(TransferEvent event) {
      return event.getResource().getResourceName();
    }
  }
}
