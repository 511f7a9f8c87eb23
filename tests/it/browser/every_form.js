// Finds, fills in and sends a page's forms, for every_form.rs.

const addressOf = (button) =>
  new URL(button.getAttribute("formaction") ?? button.form.getAttribute("action") ?? "", location.href).pathname;

// Makes `send` post the form as this button would, and give what the reader then sees.
window.choose = (button) => {
  const { form } = button;
  const data = new FormData(form, button);
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
  window.send = async () => {
    const response = await fetch(addressOf(button), { method: "POST", body });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const text = [...page.querySelectorAll("[role=status], .faults, .slip, .pairing")].map((it) => it.textContent);
    return { status: response.status, url: response.url, text: text.join("\n") };
  };
};

// Chooses the next button that has not been pressed. `typed` has texts, ticks and files by name.
window.prepare = (pressed, typed) => {
  const nameOf = (button) => `${addressOf(button)} ${button.name === "action" ? button.value : ""}`;
  const buttons = [...document.querySelectorAll("main form[method=post] button:not([hidden])")];
  // An attempt takes one output, so what only looks at it comes first.
  buttons.sort((a, b) => b.matches(".without-script") - a.matches(".without-script"));
  const button = buttons.find((it) => it.type === "submit" && !pressed.includes(nameOf(it)));
  if (!button) return null;
  if (!button.form.elements.form_key) throw new Error(`${nameOf(button)} has no form key`);
  for (const [name, value] of Object.entries(typed)) {
    const control = button.form.querySelector(`[name="${name}"]`);
    if (control?.type === "file") {
      const files = new DataTransfer();
      Object.entries(value).forEach(([path, text]) => files.items.add(new File([text], path)));
      control.files = files.files;
    } else if (control) {
      control[value === true ? "checked" : "value"] = name === "body" ? value + pressed.length : value;
    }
  }
  window.choose(button);
  return nameOf(button);
};
