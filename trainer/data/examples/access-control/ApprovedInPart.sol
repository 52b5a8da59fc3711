pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}
interface IRouter {
    function rebalance(address[] memory path) external;
}

// What was agreed to, or shown to another contract, does not name the payment.
contract Chest {
    address owner = msg.sender;
    IERC20 coin;
    mapping(address => uint256) deposits;
    mapping(address => bool) members;
    mapping(uint256 => uint256) ayes;
    mapping(uint256 => mapping(address => bool)) voted;
    mapping(uint256 => bytes32) digests;
    IRouter router;

    function deposit(uint256 amount) external { coin.transferFrom(msg.sender, address(this), amount); deposits[msg.sender] += amount; }
    function withdraw(uint256 amount) external { deposits[msg.sender] -= amount; coin.transfer(msg.sender, amount); }
    function appoint(address member) external { require(msg.sender == owner); members[member] = true; }
    function propose(uint256 id, bytes32 digest) external { require(members[msg.sender] && digests[id] == 0); digests[id] = digest; }
    function vote(uint256 id) external {
        require(members[msg.sender] && !voted[id][msg.sender]);
        voted[id][msg.sender] = true;
        ayes[id]++;
    }

    function spend(uint256 id, address to, uint256 amount) external {
        require(ayes[id] >= 3);
        require(keccak256(abi.encode(to, amount)) == digests[id]);
        delete digests[id];
        coin.transfer(to, amount);
    }
    function spendAny(uint256 id, address to, uint256 amount) external { // want access-control
        require(ayes[id] >= 3);
        coin.transfer(to, amount);
    }
    function rebalanceAndPay(address sold, address bought, address to, uint256 amount) external { // want access-control
        address[] memory path = new address[](2);
        path[0] = sold;
        path[1] = bought;
        router.rebalance(path);
        coin.transfer(to, amount);
    }
}

// A ceiling on one call is none on many.
contract Rations {
    address owner = msg.sender;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) ceiling;
    mapping(address => uint256) drawn;

    function setCeiling(address account, uint256 amount) external { require(msg.sender == owner); ceiling[account] = amount; }
    function transfer(address to, uint256 amount) external { balanceOf[msg.sender] -= amount; balanceOf[to] += amount; }
    function _mint(address to, uint256 amount) private { totalSupply += amount; balanceOf[to] += amount; }

    function draw(address account, uint256 amount) external {
        require(amount <= ceiling[account] - drawn[account]);
        drawn[account] += amount;
        _mint(account, amount);
    }
    function drawAgain(address account, uint256 amount) external { // want access-control
        require(amount <= ceiling[account]);
        _mint(account, amount);
    }
}
