pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function mint(address to, uint256 amount) external;
}
interface IFeed { function price() external view returns (uint256); }

contract Layout {
    address admin;
    address logic;
    IFeed feed;
    IERC20 coin;
    mapping(address => uint256) held;
}

// The front guards most of these, and a direct call meets empty storage.
contract Logic is Layout {
    function add(uint256 amount) external { coin.transferFrom(msg.sender, address(this), amount); held[msg.sender] += amount; }
    function sell(uint256 amount) external { held[msg.sender] -= amount; coin.transfer(msg.sender, amount * feed.price()); }
    function pause() external { require(msg.sender == admin); delete coin; }

    function setFeed(IFeed next) external { feed = next; }
    function appoint(address next) external { admin = next; }
    function payOut(address from, address to, uint256 amount) external { held[from] -= amount; coin.transfer(to, amount); }
    function spend(address to, uint256 amount) external { coin.transfer(to, amount); }
    function grant(address to, uint256 amount) external { held[to] += amount; }
    function issue(address to, uint256 amount) external { coin.mint(to, amount); }

    function setCoin(IERC20 next) external { coin = next; } // want access-control
    function retire() external { selfdestruct(payable(msg.sender)); } // want access-control
}

contract Front is Layout {
    constructor(address code) { (admin, logic) = (msg.sender, code); }
    modifier onlyAdmin() { require(msg.sender == admin); _; }
    function run(bytes memory data) internal { (bool ok, ) = logic.delegatecall(data); require(ok); }

    function setFeed(IFeed next) external onlyAdmin { run(abi.encodeCall(Logic.setFeed, (next))); }
    function appoint(address next) external onlyAdmin { run(abi.encodeCall(Logic.appoint, (next))); }
    function spend(address to, uint256 amount) external onlyAdmin { run(abi.encodeCall(Logic.spend, (to, amount))); }
    function grant(address to, uint256 amount) external onlyAdmin { run(abi.encodeCall(Logic.grant, (to, amount))); }
    function issue(address to, uint256 amount) external onlyAdmin { run(abi.encodeCall(Logic.issue, (to, amount))); }
    function retire() external onlyAdmin { run(abi.encodeCall(Logic.retire, ())); }
    function withdraw(address to, uint256 amount) external { run(abi.encodeWithSelector(Logic.payOut.selector, msg.sender, to, amount)); }
    function setCoin(IERC20 next) external { run(abi.encodeCall(Logic.setCoin, (next))); }
}
