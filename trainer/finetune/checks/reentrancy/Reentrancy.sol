pragma solidity ^0.8.20;

interface IHook {
    function notify(uint256 amount) external;
}

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
}

contract Refunds {
    mapping(address => uint256) owed;

    function pay() external payable {
        owed[msg.sender] += msg.value;
    }

    function refund() external {
        (bool sent, ) = msg.sender.call{value: owed[msg.sender]}(""); // want reentrancy
        require(sent);
        owed[msg.sender] = 0;
    }

    function refundPart(address payable to, uint256 part) external {
        require(owed[msg.sender] >= part);
        (bool sent, ) = to.call{value: part}(""); // want reentrancy
        require(sent);
        owed[msg.sender] = 0;
    }
}

contract Airdrop {
    mapping(address => bool) served;
    mapping(address => uint256) points;

    function claim(IHook hook) external {
        require(!served[msg.sender]);
        points[msg.sender] += 100;
        hook.notify(100); // want reentrancy
        served[msg.sender] = true;
    }
}

contract EffectsFirst {
    mapping(address => uint256) owed;
    IToken immutable token;

    constructor(IToken token_) {
        token = token_;
    }

    function pay() external payable {
        owed[msg.sender] += msg.value;
    }

    function refund() external {
        uint256 due = owed[msg.sender];
        owed[msg.sender] = 0;
        (bool sent, ) = msg.sender.call{value: due}("");
        require(sent);
    }

    function refundInTokens(uint256 part) external {
        owed[msg.sender] -= part;
        require(token.transfer(msg.sender, part));
    }
}

contract Locked {
    mapping(address => uint256) owed;
    IToken token;
    bool busy;

    modifier alone() {
        require(!busy);
        busy = true;
        _;
        busy = false;
    }

    function pay() external payable alone {
        owed[msg.sender] += msg.value;
    }

    function refund() external alone {
        (bool sent, ) = msg.sender.call{value: owed[msg.sender]}("");
        require(sent);
        owed[msg.sender] = 0;
    }

    function refundInTokens() external alone {
        require(token.transfer(msg.sender, owed[msg.sender]));
        owed[msg.sender] = 0;
    }
}

contract Treasury {
    address immutable owner = msg.sender;
    uint256 budget = 10 ether;

    function spend(address to, uint256 amount) external {
        require(msg.sender == owner && amount <= budget);
        (bool sent, ) = to.call{value: amount}("");
        require(sent);
        budget -= amount;
    }
}
