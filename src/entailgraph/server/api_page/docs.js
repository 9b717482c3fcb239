// The default validator is a service on the internet.
SwaggerUIBundle({ url: "openapi.json", dom_id: "#docs", validatorUrl: null });
