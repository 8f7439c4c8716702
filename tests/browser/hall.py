"""A lecturer and some students, each in a browser of their own."""

from playwright.sync_api import expect


class Hall:
    def __init__(self, visit, *urls, students=3, **options):
        self.lecturer = visit("curve_fitting?preset=1", urls[0], **options)
        self.lecturer.button("Start class").click()
        self.code = self.lecturer.page.locator("[data-class]").get_attribute("data-class")
        self.students = [
            visit(f"decision_theory?class={self.code}", urls[-1 - n % len(urls)], **options)
            for n in range(students)
        ]
        self.follow("ask=on")

    def follow(self, text):
        for student in self.students:
            student.until(text)

    def click(self, key="PageDown"):
        self.lecturer.page.keyboard.press(key)

    def counts(self, text):
        expect(self.lecturer.page.locator(".count")).to_have_text(text)

    def ask(self, link):
        self.lecturer.travel(f"{link}&class={self.code}")
        self.lecturer.button("Ask the class").click()
        self.follow(link.partition("?")[2].split("&")[0])
        self.follow("poll=open")

    def projects(self, *names):
        for name in names:
            expect(self.lecturer.page.locator(".stage")).to_contain_text(name)
