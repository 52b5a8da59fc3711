// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract Farm {
    address owner;
    IERC20 reward;
    IERC20[] pools;
    mapping(IERC20 => bool) accepted;
    mapping(IERC20 => mapping(address => uint256)) held;
    mapping(uint256 => mapping(address => uint256)) staked;
    mapping(address => uint256) earned;

    function add(IERC20 token) external {
        require(msg.sender == owner);
        pools.push(token);
        accepted[token] = true;
    }

    function deposit(IERC20 token, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount); // want unchecked-call
        held[token][msg.sender] += amount;
    }

    function depositAccepted(IERC20 token, uint256 amount) external {
        require(accepted[token]);
        token.transferFrom(msg.sender, address(this), amount); // want unchecked-call
        earned[msg.sender] += amount;
    }

    function withdraw(IERC20 token, uint256 amount) external {
        held[token][msg.sender] -= amount;
        token.transfer(msg.sender, amount); // want unchecked-call
    }

    function stake(uint256 pool, uint256 amount) external {
        pools[pool].transferFrom(msg.sender, address(this), amount); // want unchecked-call
        staked[pool][msg.sender] += amount;
    }

    function depositByCall(IERC20 token, uint256 amount) external {
        (bool ok,) = address(token).call(abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount))); // want unchecked-call
        require(ok);
        held[token][msg.sender] += amount;
    }

    function claim() external {
        uint256 amount = earned[msg.sender];
        earned[msg.sender] = 0;
        reward.transfer(msg.sender, amount); // want unchecked-call note
    }

    function compound(uint256 amount) external {
        reward.transferFrom(msg.sender, address(this), amount); // want unchecked-call note
        earned[msg.sender] += amount;
    }

    function depositMeasured(IERC20 token, uint256 amount) external {
        uint256 before = token.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount);
        held[token][msg.sender] += token.balanceOf(address(this)) - before;
    }

    function depositRequired(IERC20 token, uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        held[token][msg.sender] += amount;
    }

    function rescue(IERC20 token, uint256 amount) external {
        require(msg.sender == owner);
        token.transfer(owner, amount);
    }

    function rescueAll(IERC20 token, address to) external {
        require(msg.sender == owner);
        token.transfer(to, token.balanceOf(address(this)));
    }
}
