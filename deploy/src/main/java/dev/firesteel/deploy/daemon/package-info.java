/**
 * What the threads and sockets around the state machines share: a ticking clock, finding a Master,
 * and command lines. It may depend on {@code protocol}.
 */
package dev.firesteel.deploy.daemon;
