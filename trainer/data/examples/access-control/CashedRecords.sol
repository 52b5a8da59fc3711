pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}
interface IRegistry { function kindOf(address collection) external view returns (uint256); }

contract Apiary {
    address owner = msg.sender;
    IERC20 honey;
    IRegistry registry;
    uint256 cap;
    mapping(address => uint256) hives;
    mapping(address => uint256) epochs;
    mapping(address => uint256) kinds;
    mapping(address => uint256) retired;

    function setCap(uint256 next) external { require(msg.sender == owner); cap = next; }
    function add(uint256 amount, uint256 epoch) external {
        require(amount <= cap && epoch == epochs[msg.sender]);
        honey.transferFrom(msg.sender, address(this), amount);
        hives[msg.sender] += amount;
    }
    function take(uint256 amount) external { hives[msg.sender] -= amount; honey.transfer(msg.sender, amount); }
    function kindOf(address collection, bool remember) external returns (uint256 kind) {
        kind = kinds[collection] > 0 ? kinds[collection] : registry.kindOf(collection);
        if (remember) kinds[collection] = kind;
    }

    // Nothing is paid on these records.
    function skipEpochs(uint256 count) external { epochs[msg.sender] += count; }
    function forgetKind(address collection) external { delete kinds[collection]; }
    function clearRetired(address who) external { delete retired[who]; }

    function addUnpaid(uint256 amount) external { hives[msg.sender] += amount; } // want access-control
    function addForEther(uint256 amount) external payable { hives[msg.sender] += amount; } // want access-control
    function addCapped(uint256 amount) external { require(amount <= cap); hives[msg.sender] += amount; } // want access-control
    function clearHive(address who) external { delete hives[who]; } // want access-control
    function takeFor(address who) external { uint256 amount = hives[who]; hives[who] = 0; honey.transfer(who, amount); }
}

contract StockedCoin {
    address owner = msg.sender;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) allotted;

    function allot(address who, uint256 amount) external { require(msg.sender == owner); allotted[who] = amount; }
    function transfer(address to, uint256 amount) external { move(msg.sender, to, amount); }
    function claim(uint256 amount) external { allotted[msg.sender] -= amount; move(address(this), msg.sender, amount); }

    function release(address to, uint256 amount) external { move(address(this), to, amount); } // want access-control
    function airdrop(address to, uint256 amount) external { move(owner, to, amount); } // want access-control

    function move(address from, address to, uint256 amount) internal { balanceOf[from] -= amount; balanceOf[to] += amount; }
}
