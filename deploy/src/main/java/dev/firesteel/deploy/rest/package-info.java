/**
 * Spark's REST submission API, on the Master. It may depend on daemon, protocol and the HTTP
 * server.
 */
package dev.firesteel.deploy.rest;
