pragma solidity ^0.8.20;

interface IERC20 { function transfer(address to, uint256 amount) external returns (bool); }

abstract contract Vesting {
    address owner;
    IERC20 token;
    uint256 period;
    mapping(address => uint256) grants;
    function grant(address to, uint256 amount) external { require(msg.sender == owner); grants[to] = amount; }
    function release() external {
        uint256 amount = grants[msg.sender] / period;
        grants[msg.sender] -= amount;
        token.transfer(msg.sender, amount);
    }
}

contract RunsAgain is Vesting {
    function init(IERC20 t, uint256 p) external { token = t; period = p; owner = msg.sender; } // want access-control
}

contract FlagNeverSet is Vesting {
    bool ready;
    function init(IERC20 t, address o) external { require(!ready); token = t; owner = o; } // want access-control
}

contract FlagNeverTested is Vesting {
    bool ready;
    function init(IERC20 t, address o) external { ready = true; token = t; owner = o; } // want access-control
}

contract FirstComer is Vesting {
    bool ready;
    function init(IERC20 t, address o) external { require(!ready); ready = true; token = t; owner = o; } // want access-control note
}

contract OwnerUnset is Vesting {
    function init(IERC20 t) external { require(owner == address(0)); owner = msg.sender; token = t; } // want access-control note
}

contract SetIfUnset is Vesting {
    function setToken(IERC20 t) external { if (address(token) == address(0)) token = t; } // want access-control note
}

contract RunByConstructor is Vesting {
    bool ready;
    constructor(IERC20 t) { init(t, msg.sender); }
    function init(IERC20 t, address o) public { require(!ready); ready = true; token = t; owner = o; }
}

contract ByFactory is Vesting {
    address immutable factory = msg.sender;
    function init(IERC20 t, address o) external { require(msg.sender == factory); token = t; owner = o; }
}
