// SPDX-License-Identifier: MIT
// Block values pick the listed validator that gets a deposit, or the size of a fee swap, beside twins that pick a winner or size a prize.
pragma solidity ^0.8.24;

interface IStaking {
    function delegate(address validator) external payable;
    function delegateTokens(address validator, uint256 amount) external;
    function award(address winner) external;
}

interface IERC20 {
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IRouter {
    function swapExactETHForTokens(uint256 least, address[] calldata path, address to, uint256 deadline) external payable;
}

contract LiquidStaking {
    address public immutable admin = msg.sender;
    IStaking public staking;
    IERC20 public token;
    IRouter public router;
    address[] public path;
    address[] public validators;
    address[] public depositors;
    mapping(address => uint256) public delegated;

    function add(address validator) external {
        require(msg.sender == admin);
        validators.push(validator);
    }

    function deposit() external payable {
        address validator = validators[uint256(keccak256(abi.encode(block.timestamp, msg.sender))) % validators.length];
        delegated[validator] += msg.value;
        depositors.push(msg.sender);
        staking.delegate{value: msg.value}(validator);
    }

    function depositTokens(uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        staking.delegateTokens(validators[uint256(blockhash(block.number - 1)) % validators.length], amount);
    }

    function spread() external payable {
        uint256 first = uint256(keccak256(abi.encode(block.prevrandao))) % validators.length;
        for (uint256 i; i < validators.length; ++i) {
            staking.delegate{value: msg.value / validators.length}(validators[(first + i) % validators.length]);
        }
    }

    function awardDepositor() external { // want weak-randomness
        staking.award(depositors[uint256(keccak256(abi.encode(block.timestamp))) % depositors.length]);
    }

    function buyBack() external {
        uint256 part = uint256(keccak256(abi.encode(block.timestamp, block.prevrandao))) % 100;
        router.swapExactETHForTokens{value: address(this).balance * part / 100}(1, path, address(0xdead), block.timestamp);
    }

    function claim() external { // want weak-randomness
        uint256 prize = delegated[msg.sender] * (uint256(keccak256(abi.encode(block.timestamp, block.prevrandao))) % 100) / 100;
        delegated[msg.sender] = 0;
        router.swapExactETHForTokens{value: prize / 5}(1, path, address(0xdead), block.timestamp);
        payable(msg.sender).transfer(prize - prize / 5);
    }
}
