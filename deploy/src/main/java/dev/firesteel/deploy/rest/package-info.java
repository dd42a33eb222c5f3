/** Spark's REST submission API, on the Master. It may depend on http, daemon and protocol. */
package dev.firesteel.deploy.rest;
